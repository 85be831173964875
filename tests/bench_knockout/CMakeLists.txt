add_executable(knockout-bare-loop bare_loop.cpp)
target_link_libraries(knockout-bare-loop PRIVATE tourney::sdk)
add_executable(knockout-champion-speed champion_speed.cpp)
target_link_libraries(knockout-champion-speed PRIVATE knockout_objects)
set_target_properties(knockout-bare-loop knockout-champion-speed PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
