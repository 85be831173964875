# tourney_add_plugin(NAME SOURCE...) builds NAME.so: a game, strategies, or both.
function(tourney_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE tourney::sdk)
  # Each seat loads its own copy of the library, and the copies must not share globals.
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
  # With no build type CMake would not optimise, and the player would lose on time.
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O2>)
endfunction()
