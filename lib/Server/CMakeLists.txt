file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kernlint_library(Server ${sources} USES Lint Report PRIVATE nlohmann_json::nlohmann_json)
