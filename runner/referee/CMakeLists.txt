tourney_library(referee USES players)
