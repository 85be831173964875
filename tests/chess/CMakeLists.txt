add_executable(instant-engine instant_engine_main.cpp)
target_include_directories(instant-engine PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(instant-engine PRIVATE chess_objects)
set_target_properties(instant-engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                      "${PROJECT_BINARY_DIR}/bench")
add_dependencies(benchmark instant-engine)
