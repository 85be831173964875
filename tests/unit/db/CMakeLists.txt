tourney_unit_tests(tourney_db tourney_report SQLiteCpp SQLite::SQLite3)
