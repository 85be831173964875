# Compiled once, for the game's library and the tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp checker/*.cpp protocols/*.cpp seekers/*.cpp)
add_library(huckle_buckle_objects OBJECT ${sources})
target_include_directories(huckle_buckle_objects PUBLIC include)
target_link_libraries(huckle_buckle_objects PUBLIC tourney::sdk)
# At -O2 GCC leaves the splitter's loops over the room unvectorised.
target_compile_options(huckle_buckle_objects PRIVATE -ftree-vectorize
                       $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set_target_properties(huckle_buckle_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

tourney_bundled_game(huckle-buckle $<TARGET_OBJECTS:huckle_buckle_objects>)
