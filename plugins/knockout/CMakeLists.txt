# Compiled once, for the game's library, the programs and the tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp strategies/*.cpp)
add_library(knockout_objects OBJECT ${sources})
target_include_directories(knockout_objects PUBLIC . include)
target_link_libraries(knockout_objects PUBLIC tourney::sdk)
target_compile_options(knockout_objects PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set_target_properties(knockout_objects PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

tourney_bundled_game(knockout $<TARGET_OBJECTS:knockout_objects>)
install(DIRECTORY include/ DESTINATION include)
