tourney_library(external COLD USES referee LINKS nlohmann_json::nlohmann_json yaml-cpp)
