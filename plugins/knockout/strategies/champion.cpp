#include "strategies/champion.hpp"

#include "strategies/compact_flood.hpp"
#include "strategies/wide_flood.hpp"

namespace tourney::knockout {
namespace {

template <class Flood>
using TerritoryFunction = int (*)(Flood&, Hex);

// SSE2 on x86-64, NEON on ARM64.
template <class Flood>
int baseline_territory(Flood& flood, Hex start) {
  return flood.territory(start);
}

#ifdef __x86_64__
template <class Flood>
[[gnu::target("avx2,popcnt")]] int avx2_territory(Flood& flood, Hex start) {
  return flood.territory(start);
}
#endif

template <class Flood>
TerritoryFunction<Flood> territory_function([[maybe_unused]] Champion::Vectors vectors) {
#ifdef __x86_64__
  if (vectors == Champion::Vectors::best && __builtin_cpu_supports("avx2")) {
    return avx2_territory<Flood>;
  }
#endif
  return baseline_territory<Flood>;
}

template <class Flood>
class FloodSearch final : public Champion::Search {
 public:
  explicit FloodSearch(Champion::Vectors vectors)
      : territory_(territory_function<Flood>(vectors)) {}

  sdk::Move choose(const View& view, bool first_turn) override {
    const Hex me = view.hex_of(view.me);
    const Hex opponent = view.hex_of(view.opponent);
    if (first_turn) flood_.load(view);
    // Since the last turn only the two cells under the players have changed.
    flood_.block(me);
    flood_.block(opponent);
    flood_.face(opponent);
    return champion_move(view, [&](int cell) { return territory_(flood_, view.hex_of(cell)); });
  }

 private:
  Flood flood_;
  TerritoryFunction<Flood> territory_;
};

}  // namespace

Champion::Champion(int n, Vectors vectors) {
  if (n <= CompactFlood::largest_n) {
    search_ = std::make_unique<FloodSearch<CompactFlood>>(vectors);
  } else {
    search_ = std::make_unique<FloodSearch<WideFlood>>(vectors);
  }
}

}  // namespace tourney::knockout
