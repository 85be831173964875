tourney_library(stats USES core LINKS Boost::headers)
