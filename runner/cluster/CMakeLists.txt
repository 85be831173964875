tourney_library(cluster COLD USES engine LINKS spdlog::spdlog)
tourney_helper(task tourney_cluster spdlog::spdlog)
