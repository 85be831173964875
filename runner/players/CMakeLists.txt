tourney_library(players USES loader process)
