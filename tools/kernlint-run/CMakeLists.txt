add_executable(kernlint-run Devices.cpp Execute.cpp Loader.cpp Main.cpp Seed.cpp)
target_link_libraries(kernlint-run PRIVATE kernlintJob ${CMAKE_DL_LIBS})
target_include_directories(kernlint-run SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
target_compile_definitions(kernlint-run PRIVATE CL_HPP_ENABLE_EXCEPTIONS
                           CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120
                           CL_TARGET_OPENCL_VERSION=120)
target_link_options(kernlint-run PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
kernlint_precompile(kernlint-run Standard)
