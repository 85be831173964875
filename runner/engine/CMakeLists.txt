tourney_library(engine USES db roster schedule worker LINKS spdlog::spdlog)
