kernlint_embed(Page.inc ${CMAKE_CURRENT_SOURCE_DIR}/Page.css)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kernlint_library(Report ${sources} USES Core PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(kernlintReport PUBLIC KERNLINT_VERSION="${PROJECT_VERSION}")
