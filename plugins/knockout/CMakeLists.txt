# Compiled once, for the game's library, the programs and the tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp strategies/*.cpp)
add_library(knockout_objects OBJECT ${sources})
target_include_directories(knockout_objects PUBLIC . include)
target_link_libraries(knockout_objects PUBLIC tourney::sdk)
target_compile_options(knockout_objects PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set_target_properties(knockout_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
tourney_unity(knockout_objects)

tourney_bundled_game(knockout $<TARGET_OBJECTS:knockout_objects>)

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
