add_executable(kernlint CommandLine.cpp Listings.cpp Main.cpp)
target_link_libraries(kernlint PRIVATE kernlintConfirm kernlintReport CLI11::CLI11)
# A fixed address spares the loader a quarter of a million relocations at each start.
target_link_options(kernlint PRIVATE -no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections)
install(TARGETS kernlint)
