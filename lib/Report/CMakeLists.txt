kernlint_library(Report Concise.cpp Estimates.cpp Json.cpp Report.cpp Terminal.cpp Text.cpp
                 USES Core PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(kernlintReport PUBLIC KERNLINT_VERSION="${PROJECT_VERSION}")
