tourney_bundled_game_objects(knockout *.cpp strategies/*.cpp)
target_include_directories(knockout_objects PUBLIC .)

# The same strategies as programs: bin/knockout-NAME.
add_library(knockout_client STATIC client/client.cpp)
target_link_libraries(knockout_client PRIVATE knockout_objects)
foreach(strategy IN ITEMS champion hugger random)
  add_executable(knockout-${strategy} client/client_main.cpp)
  target_compile_definitions(knockout-${strategy} PRIVATE KNOCKOUT_STRATEGY="${strategy}")
  target_link_libraries(knockout-${strategy} PRIVATE knockout_client knockout_objects)
  set_target_properties(knockout-${strategy} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                        "${PROJECT_BINARY_DIR}/bin")
  if(NOT TOURNEY_SANITIZE)
    # A process starts for every batch, and loading the shared C++ library is most of its start-up.
    target_link_options(knockout-${strategy} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endforeach()
