// Walks along one axis while that is hotter, steps back, and turns to the next.
#pragma once

#include <array>

#include <tourney/games/huckle_buckle.hpp>
#include <tourney/strategy.hpp>

namespace tourney::huckle_buckle {

class Walker {
 public:
  using View = huckle_buckle::View;
  static sdk::StrategyInfo info() {
    return {"walker", game_name, "walks along each axis, a cell at a time"};
  }
  explicit Walker(const sdk::Setup& setup) { require_role(setup, "seeker"); }

  void begin(const sdk::Round& /*round*/) {
    heading_ = 0;
    stride_ = Stride::back;
  }

  sdk::Move choose(const View& view) {
    if (view.guesses == 0) return view.room.move_to({0, 0});
    if (stride_ != Stride::back && view.answer == Answer::cooler) {
      // After some progress one way, the opposite way need not be tried.
      const bool skip_opposite = stride_ == Stride::onward && heading_ % 2 == 0;
      heading_ = (heading_ + (skip_opposite ? 2 : 1)) % headings.size();
      stride_ = Stride::back;
      return view.room.move_to(view.from);
    }
    stride_ = stride_ == Stride::back ? Stride::first : Stride::onward;
    return view.room.move_to(view.room.after(view.to, headings[heading_]));
  }

 private:
  // Only the Chebyshev metric needs the diagonals.
  static constexpr std::array<Step, 8> headings{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  enum class Stride : std::uint8_t { first, onward, back };

  std::size_t heading_ = 0;
  Stride stride_ = Stride::back;  // what the last move was
};

}  // namespace tourney::huckle_buckle
