# Not tourney_add_plugin: this must see the headers of its own release, never today's.
add_library(relay-1 MODULE 1/relay.c)
target_include_directories(relay-1 PRIVATE 1/include)
target_compile_options(relay-1 PRIVATE -Wno-unused-parameter)
set_target_properties(relay-1 PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
