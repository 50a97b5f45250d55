file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kernlint_library(Rewrite ${sources} USES Frontend PRIVATE kernlint_llvm)
target_compile_options(kernlintRewrite PRIVATE -fno-rtti)
