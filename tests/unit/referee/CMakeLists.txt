tourney_unit_tests(tourney_referee)
add_dependencies(referee_tests tourney-runtime)
add_dependencies(referee_tests words)
target_compile_definitions(referee_tests PRIVATE WORDS_PLUGIN="$<TARGET_FILE:words>")
