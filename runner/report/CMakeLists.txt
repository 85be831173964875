tourney_library(report USES db schedule stats LINKS nlohmann_json::nlohmann_json)
target_link_libraries(tourney_report PUBLIC $<TARGET_NAME_IF_EXISTS:tourney_worker>)
