tourney_library(players USES loader process LINKS Threads::Threads)
