add_library(kernlint-layer MODULE Clock.cpp Contents.cpp Launches.cpp Layer.cpp Objects.cpp Recorder.cpp)
target_link_libraries(kernlint-layer PRIVATE kernlintJob)
target_include_directories(kernlint-layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
target_compile_definitions(kernlint-layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
# It lives in other people's processes, so it brings its own C++ library and shows none of it.
target_link_options(kernlint-layer PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(kernlint-layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${LAYER_FOLDER})
kernlint_precompile(kernlint-layer Standard)
