# The baselines and inner loops that bench.py runs.
add_executable(pipe-floor pipe_floor.c)
add_executable(knockout-bare-loop bare_loop.cpp)
target_link_libraries(knockout-bare-loop PRIVATE tourney::sdk)
add_executable(knockout-champion-speed champion_speed.cpp)
target_link_libraries(knockout-champion-speed PRIVATE knockout_objects)
add_executable(ratings-speed ratings_speed.cpp)
target_link_libraries(ratings-speed PRIVATE tourney_stats)
add_executable(ladder-simulation ladder_simulation.cpp)
target_link_libraries(ladder-simulation PRIVATE tourney_schedule)
add_executable(tuning-simulation tuning_simulation.cpp)
target_link_libraries(tuning-simulation PRIVATE tourney_optimiser)

set(programs pipe-floor knockout-bare-loop knockout-champion-speed ratings-speed ladder-simulation
             tuning-simulation)
set_target_properties(${programs} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
add_custom_target(benchmark)
add_dependencies(benchmark ${programs} knockout-champion knockout-hugger hill)
