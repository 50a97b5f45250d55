file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kernlint_library(Analysis ${sources} USES Frontend Target PRIVATE kernlint_llvm)
target_include_directories(kernlintAnalysis PRIVATE .)
target_compile_options(kernlintAnalysis PRIVATE -fno-rtti)
