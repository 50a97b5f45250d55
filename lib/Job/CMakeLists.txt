kernlint_library(Job Job.cpp Journal.cpp Record.cpp Recording.cpp
                 USES Core PRIVATE cereal::cereal nlohmann_json::nlohmann_json)
target_compile_definitions(kernlintJob PRIVATE KERNLINT_LAYER="${LAYER_FOLDER}/libkernlint-layer.so")
# The layer is a shared library.
set_target_properties(kernlintCore kernlintJob PROPERTIES POSITION_INDEPENDENT_CODE ON)
