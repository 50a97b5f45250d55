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
# Only the headers: nothing is linked to a loader.
find_path(OpenCL_INCLUDE_DIR CL/opencl.hpp REQUIRED)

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
