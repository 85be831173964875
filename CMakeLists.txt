cmake_minimum_required(VERSION 3.22)
project(tourney VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A tournament runner for game-playing programs")

add_subdirectory(plugins/sdk)
# Another project that fetches us wants the SDK, and none of the runner's dependencies.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(TOURNEY_TESTS "Build the tests and the benchmark" OFF)
include(cmake/Build.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(db)
tourney_add_folders(runner)
tourney_add_folders(plugins EXCEPT sdk)
if(TOURNEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Package.cmake)
