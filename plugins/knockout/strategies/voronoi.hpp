// The strategy `voronoi`. It maximises its lead in territory: the cells that a player can reach
// before the other.
#pragma once

#include <tourney/strategy.hpp>

#include "strategies/best_move.hpp"
#include "strategies/queue_search.hpp"

namespace tourney::knockout {

class Voronoi {
 public:
  using View = knockout::View;
  static sdk::StrategyInfo info() {
    return {"voronoi",
            "knockout",
            "the most territory less the opponent's, then hugs walls",
            1,
            {sdk::real("attack", "1", -100, 100, "the worth of a cell that the opponent loses"),
             sdk::real("hugging", "1", -1000, 1000, "the worth of a wall, in sixths of a cell")}};
  }

  explicit Voronoi(const sdk::Setup& setup)
      : attack_(setup.params.real("attack")), hugging_(setup.params.real("hugging")) {}

  sdk::Move choose(const View& view) {
    return best_move(view, [&](int cell) {
      const Territories territories = search_.divide(view, cell);
      return (territories.mine - attack_ * territories.theirs) * 6 +
             hugging_ * wall_hugging_score(view, cell);
    });
  }

 private:
  double attack_;
  double hugging_;
  QueueSearch search_;
};

}  // namespace tourney::knockout
