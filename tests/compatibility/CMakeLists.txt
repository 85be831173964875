# Builds each release's plugin as relay-RELEASE.so.
file(GLOB plugins CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */relay.c)
foreach(plugin IN LISTS plugins)
  cmake_path(GET plugin PARENT_PATH release)
  # Not tourney_add_plugin: this must see the headers of its own release, never today's.
  add_library(relay-${release} MODULE ${plugin})
  target_include_directories(relay-${release} PRIVATE ${release}/include)
  target_compile_options(relay-${release} PRIVATE -Wno-unused-parameter)
  set_target_properties(relay-${release} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
endforeach()
