kernlint_embed(OpenClBaseHeader.inc ${LLVM_LIBRARY_DIR}/clang/19/include/opencl-c-base.h)

kernlint_library(Frontend
  AstSourceMap.cpp BuildOptions.cpp Builtins.cpp Declarations.cpp Emit.cpp FpgaDialect.cpp
  Inline.cpp Locator.cpp Parse.cpp Prepare.cpp Program.cpp VectorComponents.cpp
  USES Core PRIVATE kernlint_llvm)
target_compile_options(kernlintFrontend PRIVATE -fno-rtti -Wno-overlength-strings)
