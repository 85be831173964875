tourney_library(roster COLD USES core db process worker
                LINKS nlohmann_json::nlohmann_json spdlog::spdlog Threads::Threads)
