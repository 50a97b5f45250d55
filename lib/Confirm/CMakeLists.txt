kernlint_embed(Prelude.inc ${CMAKE_CURRENT_SOURCE_DIR}/Instrument/Prelude.cl)
kernlint_embed(Probes.inc ${CMAKE_CURRENT_SOURCE_DIR}/Probes.cl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
kernlint_library(Confirm ${sources} USES Job Lint PRIVATE kernlint_llvm)
target_include_directories(kernlintConfirm PRIVATE .)
target_compile_options(kernlintConfirm PRIVATE -fno-rtti -Wno-overlength-strings)
