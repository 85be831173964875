tourney_add_plugin(bids bids.c)
target_compile_options(bids PRIVATE -Wno-unused-parameter)
tourney_add_plugin(words words.cpp)
