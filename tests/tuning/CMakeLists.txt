tourney_add_plugin(hill hill.cpp)
