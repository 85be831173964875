// Moves as text: SAN for people and PGN, and coordinates for UCI.
#pragma once

#include "fen.hpp"

namespace tourney::chess {

// Such as "Nbd7", "exd8=Q+" or "O-O". The move must be legal.
std::string san_of(const Position& position, Ply ply);
// Returns the move's index in `legal`, or throws BadNotation. It also takes the usual variations:
// "0-0", "e8Q", "Ng1-f3", "g1f3" and "Nf3!?".
unsigned parse_san(const Position& position, const LegalMoves& legal, std::string_view text);

// Such as "e7e8q". Castling is "e1g1", but "e1h1" in Chess960.
std::string coordinates_of(const Position& position, Ply ply, bool chess960);
// Returns the move's index in `legal`, if it is there.
std::optional<unsigned> parse_coordinates(const Position& position, const LegalMoves& legal,
                                          std::string_view text, bool chess960);

}  // namespace tourney::chess
