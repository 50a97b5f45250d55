kernlint_embed(OpenClBaseHeader.inc ${LLVM_LIBRARY_DIR}/clang/19/include/opencl-c-base.h)
kernlint_embed(VendorBuiltins.inc ${CMAKE_CURRENT_SOURCE_DIR}/VendorBuiltins.cl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kernlint_library(Frontend ${sources} USES Host PRIVATE kernlint_llvm)
target_include_directories(kernlintFrontend PRIVATE .)
target_compile_options(kernlintFrontend PRIVATE -fno-rtti -Wno-overlength-strings)
