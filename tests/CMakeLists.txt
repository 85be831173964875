find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_library(ci_skips OBJECT ci_skips.cpp)
target_link_libraries(ci_skips PUBLIC GTest::gtest)

# tourney_unit_tests(LIBRARY...) makes the current folder's *_test.cpp one program, FOLDER_tests.
function(tourney_unit_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ci_skips GTest::gtest_main ${ARGN})
  target_include_directories(${folder}_tests PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${folder}_tests PRIVATE $<$<CONFIG:Release>:-O1>)
  # One folder below the build's root, from where the runner's helpers are found.
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                        "${PROJECT_BINARY_DIR}/tests")
  tourney_unity(${folder}_tests)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

tourney_add_folders(unit)
tourney_add_folders(. EXCEPT unit)
