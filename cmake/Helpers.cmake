# kernlint_library(Name SOURCES... USES layers... PRIVATE libraries...)
# A layer links only the layers that docs/architecture.md allows it.
function(kernlint_library name)
  cmake_parse_arguments(ARG "" "" "USES;PRIVATE" ${ARGN})
  list(TRANSFORM ARG_USES PREPEND kernlint)
  add_library(kernlint${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_include_directories(kernlint${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                             PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(kernlint${name} PUBLIC ${ARG_USES} fmt::fmt-header-only
                                        PRIVATE ${ARG_PRIVATE})
  kernlint_join_folders(kernlint${name})
endfunction()

# Parsing headers is most of the build, so each folder is compiled as one file. Precompiled headers
# hold absolute paths, which would keep a wheel or a hook from sharing ccache with the checkout.
function(kernlint_join_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KERNLINT_UNITY} UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# kernlint_embed(Output.inc FILE): FILE's text as a C++ string literal.
function(kernlint_embed output file)
  kernlint_literal(literal ${file})
  kernlint_generate(${output} "${literal}\n")
endfunction()

function(kernlint_literal result file)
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
