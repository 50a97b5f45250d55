file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kernlint ${sources})
target_link_libraries(kernlint PRIVATE kernlintCompare kernlintCompilers kernlintConfirm kernlintFix
                      kernlintLint kernlintServer kernlintTune)
kernlint_header_set(Parser ${STANDARD_HEADERS} CLI/CLI.hpp LIBRARIES CLI11::CLI11)
kernlint_precompile(kernlint Parser)
# A fixed address spares the loader a quarter of a million relocations at each start.
target_link_options(kernlint PRIVATE -no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections)
