file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tourney ${sources})
set_target_properties(tourney PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_options(tourney PRIVATE $<$<CONFIG:Release>:-Og>)
tourney_uses(tourney analysis cluster config db engine external packages process report roster schedule setup sources starters
             tuning web worker)
target_link_libraries(tourney PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
install(TARGETS tourney DESTINATION bin)
