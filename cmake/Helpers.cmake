# kernlint_library(Folder [USES folders...] [LIBRARIES others...] [HEADERS set] [HOT])
function(kernlint_library name)
  cmake_parse_arguments(ARG HOT HEADERS "USES;LIBRARIES" ${ARGN})
  set(target kernlint${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${name}/*.h ${PROJECT_SOURCE_DIR}/include/kernlint/${name}/*)
  list(TRANSFORM ARG_USES PREPEND kernlint)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                       PRIVATE ${name} ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PUBLIC ${ARG_USES} kernlint_fmt PRIVATE ${ARG_LIBRARIES})
  kernlint_precompile(${target} "${ARG_HEADERS}")
  if(ARG_HOT)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  endif()

  set(allowed ${name})
  foreach(used IN LISTS ARG_USES)
    get_target_property(inherited ${used} KERNLINT_ALLOWED)
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES KERNLINT_ALLOWED "${allowed}")
  kernlint_check_arrows(${target} "${allowed}" ${sources} ${headers})
endfunction()

# Fails the build if one of the files includes from a folder that is not allowed.
function(kernlint_check_arrows target allowed)
  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckArrows.cmake)
  add_custom_command(OUTPUT ${target}.arrows DEPENDS ${script} ${ARGN} VERBATIM
                     COMMAND ${CMAKE_COMMAND} "-DALLOWED=${allowed}" "-DFILES=${ARGN}" -P ${script}
                     COMMAND ${CMAKE_COMMAND} -E touch ${target}.arrows
                     COMMENT "Checking what ${target} includes")
  target_sources(${target} PRIVATE ${target}.arrows)
endfunction()

# kernlint_embed(Output.inc FILE): FILE's text as a C++ string literal.
function(kernlint_embed output file)
  kernlint_literal(literal ${file})
  kernlint_generate(${output} "${literal}\n")
endfunction()

function(kernlint_literal result file)
  cmake_path(ABSOLUTE_PATH file)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(${result} "R\"embedded(${text})embedded\"" PARENT_SCOPE)
endfunction()

# Leaves the file's date alone when its text is unchanged, so that nothing is rebuilt.
function(kernlint_generate output text)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  file(WRITE ${path}.new "${text}")
  file(COPY_FILE ${path}.new ${path} ONLY_IF_DIFFERENT)
endfunction()
