# Defines kernlint_llvm. Clang's imported targets always pull in the shared libLLVM, which doubles the
# start-up time, so the libraries are named here instead.
option(KERNLINT_SHARED_LLVM "Link libLLVM and libclang-cpp even if there are static archives" OFF)
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config-20 llvm-config-21 llvm-config-22 llvm-config)

function(need_llvm reason)
  message(FATAL_ERROR "kernlint needs LLVM 19 to 22 with Clang's libraries, but ${reason}. "
                      "On Debian 12, 'tools/dev build' installs them and the other dependencies: "
                      "clang-19 libclang-19-dev llvm-19-dev libpolly-19-dev and more. "
                      "Elsewhere, pass -DLLVM_CONFIG=/path/to/llvm-config.")
endfunction()

# The result is empty if llvm-config fails, as it does for libraries that are not installed.
function(llvm_config result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE text RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(text "")
  endif()
  separate_arguments(words UNIX_COMMAND "${text}")
  set(${result} "${words}" PARENT_SCOPE)
endfunction()

function(find_llvm_archives result)
  set(${result} "" PARENT_SCOPE)
  set(clang CodeGen Frontend Driver Options Parse Serialization Sema AnalysisLifetimeSafety Analysis
            APINotes Edit ASTMatchers AST Support Lex Basic)
  if(LLVM_MAJOR LESS 22)
    list(REMOVE_ITEM clang Options AnalysisLifetimeSafety)
  endif()
  list(TRANSFORM clang REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/libclang\\1.a")
  llvm_config(llvm --link-static --libfiles amdgpuasmparser amdgpucodegen coverage frontenddriver
              frontendhlsl frontendopenmp lto option passes windowsdriver)
  if(NOT llvm OR NOT EXISTS ${LLVM_LIBRARY_DIR}/libclangSema.a)
    return()
  endif()
  find_library(ZLIB_ARCHIVE NAMES libz.a z REQUIRED)
  find_library(ZSTD_ARCHIVE NAMES libzstd.a zstd REQUIRED)
  # Before glibc 2.34, the last three are libraries of their own.
  set(${result} ${clang} ${llvm} ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE} dl pthread rt PARENT_SCOPE)
endfunction()

function(find_llvm_shared result)
  llvm_config(llvm --link-shared --libfiles)
  file(GLOB clang ${LLVM_LIBRARY_DIR}/libclang-cpp.so.${LLVM_MAJOR}*)
  if(NOT llvm OR NOT clang)
    need_llvm("they are not in ${LLVM_LIBRARY_DIR}")
  endif()
  list(GET clang 0 clang)
  set(${result} ${clang} ${llvm} PARENT_SCOPE)
endfunction()

llvm_config(LLVM_VERSION --version)
if(NOT LLVM_VERSION)
  need_llvm("llvm-config was not found")
endif()
string(REGEX MATCH "^[0-9]+" LLVM_MAJOR ${LLVM_VERSION})
if(LLVM_MAJOR LESS 19 OR LLVM_MAJOR GREATER 22)
  need_llvm("${LLVM_CONFIG} is ${LLVM_VERSION}")
endif()
llvm_config(LLVM_INCLUDE_DIR --includedir)
llvm_config(LLVM_LIBRARY_DIR --libdir)
llvm_config(LLVM_TOOLS_DIR --bindir)

# Some distributions keep Clang's own headers in lib, and its libraries in lib64.
find_file(OPENCL_BASE_HEADER clang/${LLVM_MAJOR}/include/opencl-c-base.h
          PATHS ${LLVM_LIBRARY_DIR} ${LLVM_LIBRARY_DIR}/../lib /usr/lib NO_DEFAULT_PATH NO_CACHE)
if(NOT OPENCL_BASE_HEADER OR NOT EXISTS ${LLVM_INCLUDE_DIR}/clang)
  need_llvm("Clang's headers are not beside those of ${LLVM_CONFIG}")
endif()

if(NOT KERNLINT_SHARED_LLVM)
  find_llvm_archives(LLVM_LIBRARIES)
endif()
if(LLVM_LIBRARIES)
  set(LLVM_LINKAGE static)
else()
  set(LLVM_LINKAGE shared)
  find_llvm_shared(LLVM_LIBRARIES)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
message(STATUS "Using LLVM ${LLVM_VERSION}, ${LLVM_LINKAGE}")

add_library(kernlint_llvm INTERFACE)
target_include_directories(kernlint_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
target_link_libraries(kernlint_llvm INTERFACE ${LLVM_LIBRARIES})
