add_subdirectory(kernlint)
add_subdirectory(kernlint-layer)
add_subdirectory(kernlint-run)

add_custom_target(programs DEPENDS kernlint kernlint-layer kernlint-run)
