add_executable(ratings-speed ratings_speed.cpp)
target_link_libraries(ratings-speed PRIVATE tourney_stats)
set_target_properties(ratings-speed PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
