tourney_unit_tests(tourney::sdk)
target_include_directories(light_cycles_tests PRIVATE
                           "${PROJECT_SOURCE_DIR}/plugins/light-cycles/include")
