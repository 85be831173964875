tourney_unit_tests(tourney_core)
target_compile_definitions(core_tests PRIVATE OLD_PROGRAM="${CMAKE_COMMAND}"
                                              OTHER_OLD_PROGRAM="${CMAKE_CTEST_COMMAND}")
