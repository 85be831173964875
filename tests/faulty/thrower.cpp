// A strategy for Bids that throws in case 1.
#include <tourney/plugin.hpp>

#include "bids.h"

namespace sdk = tourney::sdk;

class Thrower {
 public:
  using View = bids_view;
  static sdk::StrategyInfo info() { return {"thrower", "bids"}; }

  void begin(const sdk::Round& round) { case_ = round.case_index; }
  sdk::Move choose(const View& view) const {
    if (case_ == 1) throw std::runtime_error("out of ideas");
    return view.card;
  }

 private:
  std::uint64_t case_ = 0;
};

TOURNEY_STRATEGIES(strategy<Thrower>())
