// One game: its moves so far, and whether the laws of chess have ended it.
#pragma once

#include <vector>

#include <tourney/games/chess.hpp>

namespace tourney::chess {

enum class Ending : std::uint8_t {
  none,
  checkmate,
  stalemate,
  repetition,
  fifty_moves,
  insufficient_material,
  resignation,
  level_scores,
  move_limit,
  forfeit
};

class Game {
 public:
  struct Played {
    Position before;
    Ply ply;
    Choice choice;
  };

  void start(const Position& position) {
    played_.clear();
    enter(position);
  }
  // The index must be that of a legal move.
  void play(const Choice& choice) {
    played_.push_back({position_, legal_[choice.index], choice});
    enter(position_.after(legal_[choice.index]));
  }
  void take_back() {
    enter(played_.back().before);
    played_.pop_back();
  }

  const Position& position() const { return position_; }
  const Position& first_position() const {
    return played_.empty() ? position_ : played_.front().before;
  }
  const LegalMoves& legal() const { return legal_; }
  const std::vector<Played>& played() const { return played_; }

  // As in all play between engines, a draw that could be claimed is a draw at once.
  Ending ending() const {
    if (legal_.empty()) {
      return position_.is_checked(position_.turn) ? Ending::checkmate : Ending::stalemate;
    }
    if (position_.lacks_material()) return Ending::insufficient_material;
    if (position_.quiet_plies >= 100) return Ending::fifty_moves;
    return earlier_occurrences() >= 2 ? Ending::repetition : Ending::none;
  }

 private:
  void enter(const Position& position) {
    position_ = position;
    legal_.list(position_);
  }

  int earlier_occurrences() const {
    const std::size_t reach = std::min<std::size_t>(position_.quiet_plies, played_.size());
    int count = 0;
    for (std::size_t back = 4; back <= reach; back += 2) {
      if (played_[played_.size() - back].before.repeats(position_)) ++count;
    }
    return count;
  }

  Position position_;
  LegalMoves legal_;
  std::vector<Played> played_;
};

}  // namespace tourney::chess
