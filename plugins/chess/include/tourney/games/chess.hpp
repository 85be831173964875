// Chess and Chess960. This header is all that a library strategy needs.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <tourney/values.hpp>

#include "chess/legal_moves.hpp"

namespace tourney::chess {

inline constexpr const char* game_name = "chess";

struct View {
  Position position;
  LegalMoves moves;         // a move is an index into these
  std::uint32_t plies = 0;  // played since the opening
};

// A player's opinion of the position, from its own side: centipawns, or a mate in so many moves.
class Score {
 public:
  static Score centipawns(std::int64_t count) {
    return Score(static_cast<int>(std::clamp<std::int64_t>(count, -most, most)));
  }
  // Above 0 the player gives mate.
  static Score mate_in(std::int64_t moves) {
    if (moves > 0)
      return Score(won - static_cast<int>(std::min<std::int64_t>(moves, won - most - 1)));
    return Score(lost - static_cast<int>(std::max<std::int64_t>(moves, lost + most + 1)));
  }
  explicit Score(int value) : value_(value) {}

  // Centipawns. A mate is beyond all of them.
  int value() const { return value_; }
  bool is_mate() const { return std::abs(value_) > most; }
  int moves_to_mate() const { return (value_ > 0 ? won : lost) - value_; }

 private:
  static constexpr int most = 30'000;
  static constexpr int won = 32'768;
  static constexpr int lost = -32'767;
  int value_;
};

// What a move holds. The score is in it so that a replay alone shows why a game was adjudicated.
// An index by itself is a move with no score.
struct Choice {
  static constexpr unsigned bits = 32;

  unsigned index = 0;
  std::optional<Score> score = std::nullopt;
  unsigned depth = 0;

  sdk::Move packed() const {
    const sdk::Move biased = score ? score->value() + bias : 0;
    return index | biased << 8U | sdk::Move{std::min(depth, 255U)} << 24U;
  }
  static Choice unpacked(sdk::Move move) {
    const int biased = static_cast<int>(move >> 8U & 0xFFFFU);
    return {static_cast<unsigned>(move & 0xFFU),
            biased == 0 ? std::nullopt : std::optional(Score(biased - bias)),
            static_cast<unsigned>(move >> 24U)};
  }

 private:
  static constexpr int bias = 32'768;
};

}  // namespace tourney::chess
