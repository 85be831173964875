tourney_library(engine USES db schedule worker LINKS spdlog::spdlog)
