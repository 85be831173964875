tourney_library(loader USES core LINKS ${CMAKE_DL_LIBS})
