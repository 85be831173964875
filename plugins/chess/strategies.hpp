// The built-in strategies of chess: `random` and `minimax`.
#pragma once

#include <tourney/games/chess.hpp>
#include <tourney/strategy.hpp>

namespace tourney::chess {

class RandomStrategy {
 public:
  using View = chess::View;
  static sdk::StrategyInfo info() { return {"random", game_name, "any legal move"}; }

  void begin(const sdk::Round& round) { random_ = sdk::Random(round.seed); }
  sdk::Move choose(const View& view) { return random_.below(view.moves.size()); }

 private:
  sdk::Random random_;
};

// An alpha-beta search. At its end it follows the captures on the last move's square.
class MinimaxStrategy {
 public:
  using View = chess::View;
  static sdk::StrategyInfo info() {
    return {"minimax",
            game_name,
            "looks a few plies ahead, and counts the pieces",
            1,
            {sdk::integer("depth", "2", 1, 5, "the plies that it looks ahead"),
             sdk::integer("knight", "300", 0, 2000, "a knight's value, where a pawn's is 100"),
             sdk::integer("bishop", "320", 0, 2000, "a bishop's value"),
             sdk::integer("rook", "500", 0, 2000, "a rook's value"),
             sdk::integer("queen", "900", 0, 2000, "a queen's value"),
             sdk::integer("centre", "10", -100, 100, "the bonus for a piece near the centre"),
             sdk::integer("advance", "5", -100, 100, "the bonus for each step of a pawn")}};
  }

  explicit MinimaxStrategy(const sdk::Setup& setup) {
    const auto param = [&](const char* name) {
      return static_cast<int>(setup.params.integer(name));
    };
    depth_ = param("depth");
    values_ = {100, param("knight"), param("bishop"), param("rook"), param("queen"), 0};
    centre_ = param("centre");
    advance_ = param("advance");
  }

  void begin(const sdk::Round& round) { random_ = sdk::Random(round.seed); }

  sdk::Move choose(const View& view) {
    Choice choice{.depth = static_cast<unsigned>(depth_)};
    int best = -mate;
    unsigned ties = 0;
    for (unsigned index = 0; index < view.moves.size(); ++index) {
      const Ply ply = view.moves[index];
      // The window reaches just below the best value, so that a tie is exact.
      const int value = -search(view.position.after(ply), ply.to, 1, -mate, 1 - best);
      if (value > best) ties = 0;
      if (value >= best && random_.below(++ties) == 0) choice.index = index;
      best = std::max(best, value);
    }
    const int moves_to_mate = (mate - std::abs(best) + 1) / 2;
    choice.score = std::abs(best) < mate / 2
                       ? Score::centipawns(best)
                       : Score::mate_in(best > 0 ? moves_to_mate : -moves_to_mate);
    return choice.packed();
  }

 private:
  static constexpr int mate = 1'000'000;

  int worth(const Position& position, unsigned side) const {
    constexpr Bitboard centre = 0x00003C3C3C3C0000;
    int sum = centre_ * std::popcount(position.sides[side] & centre & ~position.pieces[king]);
    for (const Piece piece : {pawn, knight, bishop, rook, queen}) {
      sum += values_[piece] * std::popcount(position.of(side, piece));
    }
    for_each_square(position.of(side, pawn), [&](Square square) {
      sum += advance_ * (std::abs(rank_of(square) - back_rank(side)) - 1);
    });
    return sum;
  }

  int search(const Position& position, Square last_target, int plies, int alpha, int beta) const {
    LegalMoves moves(position);
    if (moves.empty()) return position.is_checked(position.turn) ? plies - mate : 0;
    if (position.lacks_material()) return 0;
    const bool is_past_depth = plies >= depth_;
    if (is_past_depth) {
      alpha = std::max(alpha, worth(position, position.turn) - worth(position, position.turn ^ 1U));
    } else {
      std::partition(moves.begin(), moves.end(), [&](Ply ply) { return position.is_capture(ply); });
    }
    for (const Ply ply : moves) {
      if (alpha >= beta) break;
      if (is_past_depth && (ply.to != last_target || !position.is_capture(ply))) continue;
      alpha = std::max(alpha, -search(position.after(ply), ply.to, plies + 1, -beta, -alpha));
    }
    return alpha;
  }

  int depth_;
  std::array<int, 6> values_;
  int centre_;
  int advance_;
  sdk::Random random_;
};

}  // namespace tourney::chess
