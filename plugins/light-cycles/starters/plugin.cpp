// A light cycle as a library. It heads the way with the longest clear run.
#include <tourney/games/light_cycles.hpp>
#include <tourney/plugin.hpp>

namespace lc = tourney::light_cycles;
namespace sdk = tourney::sdk;

class Mine {
 public:
  using View = lc::View;
  static sdk::StrategyInfo info() { return {.name = "mine", .game = lc::game_name}; }

  void begin(const sdk::Round& round) { seat_ = round.seat; }

  sdk::Move choose(const View& view) const {
    sdk::Move best = 0;
    int longest = -1;
    for (sdk::Move move = 0; move < lc::directions.size(); ++move) {
      int run = 0;
      for (lc::Cell at = view.heads[seat_]; view.free(at = lc::beside(at, move));) ++run;
      if (run > longest) {
        longest = run;
        best = move;
      }
    }
    return best;
  }

 private:
  unsigned seat_ = 0;
};

TOURNEY_STRATEGIES(strategy<Mine>())
