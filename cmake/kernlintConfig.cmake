# find_package(kernlint) gives the program kernlint::kernlint, and:
#
#   kernlint_lint(<target> [OPTIONS <option>...])
#
# which lints the kernel files among the target's sources each time that it is built.
if(NOT TARGET kernlint::kernlint)
  get_filename_component(_kernlint "${CMAKE_CURRENT_LIST_DIR}/../../../bin/kernlint" ABSOLUTE)
  add_executable(kernlint::kernlint IMPORTED GLOBAL)
  set_target_properties(kernlint::kernlint PROPERTIES IMPORTED_LOCATION "${_kernlint}")
  unset(_kernlint)
endif()

function(kernlint_lint target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" OPTIONS)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(kernels ${target} SOURCES)
  list(FILTER kernels INCLUDE REGEX "\\.([cC][lL]|opencl|clcpp|ocl)$")
  if(NOT kernels)
    message(FATAL_ERROR "kernlint_lint: ${target} has no kernel file among its sources")
  endif()
  add_custom_target(${target}-kernlint COMMAND kernlint::kernlint check ${ARG_OPTIONS} -- ${kernels}
                    WORKING_DIRECTORY "${folder}" COMMENT "Linting the kernels of ${target}" VERBATIM)
  add_dependencies(${target} ${target}-kernlint)
endfunction()
