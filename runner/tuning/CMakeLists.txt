tourney_library(tuning USES config db engine optimiser schedule setup stats)
