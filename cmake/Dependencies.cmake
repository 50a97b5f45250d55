# Clang's imported targets pull in the shared libLLVM, which doubles the start-up time, so the
# archives are named here instead.
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config)
function(need_llvm reason)
  message(FATAL_ERROR "kernlint needs LLVM 19 with Clang's libraries, but ${reason}. "
                      "On Debian 12, 'tools/dev build' installs them and the other dependencies: "
                      "clang-19 libclang-19-dev llvm-19-dev libpolly-19-dev and more. "
                      "Elsewhere, pass -DLLVM_CONFIG=/path/to/llvm-config.")
endfunction()
if(NOT EXISTS "${LLVM_CONFIG}")
  need_llvm("llvm-config was not found")
endif()
function(llvm_config result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE text
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(words UNIX_COMMAND "${text}")
  set(${result} ${words} PARENT_SCOPE)
endfunction()

llvm_config(LLVM_VERSION --version)
if(NOT LLVM_VERSION MATCHES "^19\\.")
  need_llvm("${LLVM_CONFIG} is ${LLVM_VERSION}")
endif()
llvm_config(LLVM_INCLUDE_DIR --includedir)
llvm_config(LLVM_LIBRARY_DIR --libdir)
llvm_config(LLVM_TOOLS_DIR --bindir)
llvm_config(LLVM_ARCHIVES --link-static --libfiles
            amdgpuasmparser amdgpucodegen
            coverage frontenddriver frontendhlsl frontendopenmp lto option passes windowsdriver)

if(NOT EXISTS ${LLVM_LIBRARY_DIR}/libclangSema.a)
  need_llvm("they are not in ${LLVM_LIBRARY_DIR}")
endif()
set(CLANG_ARCHIVES CodeGen Frontend Driver Parse Serialization Sema Analysis APINotes Edit
                   ASTMatchers AST Support Lex Basic)
list(TRANSFORM CLANG_ARCHIVES REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/libclang\\1.a")
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)

add_library(kernlint_llvm INTERFACE)
target_include_directories(kernlint_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
target_link_libraries(kernlint_llvm INTERFACE
                      ${CLANG_ARCHIVES} ${LLVM_ARCHIVES} ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE})

find_path(DEVICE_LIBRARY_DIR ocml.bc PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib /opt/rocm
          PATH_SUFFIXES amdgcn/bitcode)
if(NOT DEVICE_LIBRARY_DIR)
  message(FATAL_ERROR "kernlint needs ROCm's device libraries: Debian's rocm-device-libs, or "
                      "-DDEVICE_LIBRARY_DIR=/path/to/amdgcn/bitcode from ROCm 5.2 to 6.4.")
endif()

find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(cereal REQUIRED)
find_package(OpenCL REQUIRED)

# lib/Core/Fmt.cpp compiles fmt 9 once. What that takes differs by version, so others stay inline.
add_library(kernlint_fmt INTERFACE)
target_include_directories(kernlint_fmt SYSTEM INTERFACE
                           $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
if(NOT fmt_VERSION_MAJOR EQUAL 9)
  target_link_libraries(kernlint_fmt INTERFACE fmt::fmt-header-only)
endif()

# The packaged toml++ target links a shared library, and kernlint must stand alone.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
add_library(kernlint_toml INTERFACE)
target_compile_definitions(kernlint_toml INTERFACE TOML_HEADER_ONLY=0)
target_include_directories(kernlint_toml SYSTEM INTERFACE ${TOML_INCLUDE_DIR})

find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
add_library(kernlint_dtl INTERFACE)
target_include_directories(kernlint_dtl SYSTEM INTERFACE ${DTL_INCLUDE_DIR})
