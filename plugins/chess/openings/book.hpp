// The openings in the text of an EPD or PGN file.
#pragma once

#include "pgn_reader.hpp"

namespace tourney::chess {

class Book {
 public:
  // Checks every opening, and throws sdk::Illegal with the line of the first mistake.
  Book(std::string_view text, const BookOptions& options);

  std::size_t size() const { return offsets_.size(); }
  // Openings may reach the same position, above all when they are cut short.
  std::size_t distinct_positions() const { return distinct_positions_; }
  // The index of the first opening that reaches the same position as this one.
  std::size_t first_like(std::size_t index) const { return first_like_.at(index); }
  // Starts `game` from an opening, and plays its moves.
  void set_up(std::size_t index, Game& game) const;

 private:
  using HashAndIndex = std::pair<std::uint64_t, std::uint32_t>;

  const char* read_opening(BookLines& lines, Game& game) const;
  void group_by_position(std::vector<HashAndIndex> openings);

  std::string text_;
  BookOptions options_;
  bool is_epd_;
  std::vector<std::size_t> offsets_;
  std::vector<std::uint32_t> first_like_;
  std::size_t distinct_positions_ = 0;
};

}  // namespace tourney::chess
