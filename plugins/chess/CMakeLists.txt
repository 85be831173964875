tourney_bundled_game_objects(chess *.cpp openings/*.cpp protocols/*.cpp)
