# find_package(tourney) gives the target tourney::sdk and the function tourney_add_plugin.
include("${CMAKE_CURRENT_LIST_DIR}/tourney-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TourneyPlugin.cmake")
