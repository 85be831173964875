# Compiled once, for the game's library, the tests and the benchmark's engine.
file(GLOB sources CONFIGURE_DEPENDS *.cpp openings/*.cpp protocols/*.cpp)
add_library(chess_objects OBJECT ${sources})
target_include_directories(chess_objects PUBLIC include)
target_link_libraries(chess_objects PUBLIC tourney::sdk)
target_compile_options(chess_objects PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set_target_properties(chess_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
tourney_unity(chess_objects)

tourney_bundled_game(chess $<TARGET_OBJECTS:chess_objects>)
