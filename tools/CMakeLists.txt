add_subdirectory(kernlint)

add_custom_target(programs DEPENDS kernlint)
