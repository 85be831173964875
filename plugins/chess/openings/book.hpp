// The openings in the text of an EPD or PGN file.
#pragma once

#include "pgn_reader.hpp"

namespace tourney::chess {

class Book {
 public:
  // Checks every opening, and throws sdk::Illegal with the line of the first mistake.
  Book(std::string_view text, const BookOptions& options);

  std::size_t size() const { return offsets_.size(); }
  // Starts `game` from an opening, and plays its moves.
  void set_up(std::size_t index, Game& game) const;

 private:
  const char* read_opening(BookLines& lines, Game& game) const;

  std::string text_;
  BookOptions options_;
  bool is_epd_;
  std::vector<std::size_t> offsets_;
};

}  // namespace tourney::chess
