// Reads the main line of one game from a PGN file.
#pragma once

#include "../game.hpp"
#include "book_lines.hpp"

namespace tourney::chess {

struct BookOptions {
  bool chess960 = false;
  std::size_t max_plies = SIZE_MAX;
};

// Plays the next game's moves in `game`. Returns where its text starts, or null at the end of the
// book. It throws BadNotation for a mistake in the current line.
const char* read_pgn_game(BookLines& lines, const BookOptions& options, Game& game);

}  // namespace tourney::chess
