cmake_minimum_required(VERSION 3.25)
include(cmake/Toolchain.cmake)
project(kernlint VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Beside the folder of the programs, in the build tree and once installed.
set(LAYER_FOLDER lib/kernlint)
option(KERNLINT_TESTS "Build the tests" ON)
option(KERNLINT_SANITIZE "Build with ASan and UBSan, and build the fuzzer" OFF)
if(KERNLINT_SANITIZE)
  # LLVM's archives have no type information.
  set(checks -fsanitize=address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
  add_compile_options(${checks} -fsanitize=fuzzer-no-link -gline-tables-only)
  add_link_options(${checks})
endif()

# libstdc++ 12 warns about its own stable_sort.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations
                    -ffunction-sections -fdata-sections)
# The layer is a shared library, and precompiled headers want the same flags for all. Most of the
# time goes to Clang's own code, so optimising ours any further would only slow the build.
add_compile_options(-fPIC $<$<CONFIG:Release>:-O1>)

include(cmake/Llvm.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Helpers.cmake)
include(cmake/Precompiled.cmake)

add_subdirectory(lib)
add_subdirectory(rules)
add_subdirectory(tools)
include(cmake/Install.cmake)
if(KERNLINT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
