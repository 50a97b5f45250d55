file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kernlint_library(Lint ${sources} USES Analysis Job Rewrite Rules
                 PRIVATE cereal::cereal kernlint_llvm kernlint_toml nlohmann_json::nlohmann_json)
