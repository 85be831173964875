cmake_minimum_required(VERSION 3.22)
project(tourney VERSION 0.1.0 LANGUAGES NONE
        DESCRIPTION "A tournament runner for game-playing programs")

add_subdirectory(plugins/sdk)
# Another project that fetches us wants the SDK, and none of the runner's dependencies.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

enable_language(C CXX)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12 OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}, and tourney needs "
                      "GCC 12 or Clang 14. To get a newer one: TOURNEY_PACKAGES=conda scripts/demo")
endif()
option(TOURNEY_TESTS "Build the tests and the benchmark" OFF)
include(cmake/Build.cmake)
include(cmake/Dependencies.cmake)

# Lowest layer first. A folder may use only folders that stand before it.
tourney_add_layers(
  runner/core
  db runner/config runner/loader runner/optimiser runner/process runner/starters runner/stats
  runner/packages runner/players runner/schedule runner/sources
  runner/compile runner/referee
  runner/external
  runner/worker
  runner/analysis runner/engine runner/roster
  runner/cluster runner/report runner/setup
  runner/tuning runner/web
  runner/cli)
tourney_add_folders(plugins EXCEPT sdk)
tourney_mirror(sdk-headers "${PROJECT_SOURCE_DIR}/plugins/sdk/tourney" include/tourney)
add_dependencies(tourney tourney-runtime)
tourney_unity(tourney)
if(TOURNEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Package.cmake)
