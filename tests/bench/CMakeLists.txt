add_executable(pipe-floor pipe_floor.c)
set_target_properties(pipe-floor PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
