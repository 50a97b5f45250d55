kernlint_library(Server Diagnostics.cpp Document.cpp Framing.cpp Numbers.cpp Server.cpp
                 USES Lint Report PRIVATE nlohmann_json::nlohmann_json)
