tourney_library(roster COLD USES core process
                LINKS nlohmann_json::nlohmann_json spdlog::spdlog Threads::Threads)
target_link_libraries(tourney_roster PUBLIC $<TARGET_NAME_IF_EXISTS:tourney_db>
                                            $<TARGET_NAME_IF_EXISTS:tourney_worker>)
