// A Knockout strategy as a library, which plays with no process or text between it and the rules.
#include <tourney/games/knockout.hpp>
#include <tourney/plugin.hpp>

namespace sdk = tourney::sdk;
namespace knockout = tourney::knockout;

class Mine {
 public:
  using View = knockout::View;
  static sdk::StrategyInfo info() { return {"mine", "knockout", "hugs walls"}; }

  // Forget the last round here, and take all chance from this seed.
  void begin(const sdk::Round& round) { random_ = sdk::Random(round.seed); }

  // Steps to the cell with the fewest ways on, but a dead end last. Chance breaks ties.
  sdk::Move choose(const View& view) {
    sdk::Move best = 0;
    unsigned lowest = ~0U;
    for (sdk::Move move = 0; move < knockout::direction_count; ++move) {
      if (!view.legal(move)) continue;
      const int ways = view.free_neighbours(view.me + view.step[move]);
      const unsigned cost = (ways == 0 ? 6 : ways) * 100 + random_.below(100);
      if (cost < lowest) {
        best = move;
        lowest = cost;
      }
    }
    return best;
  }

 private:
  sdk::Random random_;
};

TOURNEY_STRATEGIES(strategy<Mine>())
