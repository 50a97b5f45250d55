file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kernlint ${sources})
target_link_libraries(kernlint PRIVATE kernlintFix kernlintServer CLI11::CLI11)
# The parser's templates take long to optimise, and run once.
set_source_files_properties(CommandLine.cpp Generate.cpp Grammar.cpp PROPERTIES COMPILE_OPTIONS -O1)
# A fixed address spares the loader a quarter of a million relocations at each start.
target_link_options(kernlint PRIVATE -no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections)
