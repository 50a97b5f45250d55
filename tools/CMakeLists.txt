add_subdirectory(kernlint)
