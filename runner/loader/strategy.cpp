#include "loader/strategy.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "loader/abi.hpp"

namespace tourney::loader {

Strategy::Strategy(const GameSetup& setup, const PlayerSpec& player)
    : library_(library_of(setup.game, player)),
      strategy_(library_.strategy(player.strategy)),
      player_(nullptr, strategy_.destroy),
      metrics_(ability_of(strategy_, TOURNEY_METRICS, &tourney_metrics::report)),
      clocks_(ability_of(strategy_, TOURNEY_CLOCKS, &tourney_clocks::tell)) {
  if (setup.game.name != strategy_.game) {
    throw InputError(fmt::format("the strategy {} plays {}, not {}", strategy_.name, strategy_.game,
                                 setup.game.name));
  }
  std::string why;
  const tourney_sink sink = sink_into(why);
  player_.reset(strategy_.create(AbiSetup(setup, player.params).get(), &sink));
  if (!player_) {
    throw InputError(fmt::format("the strategy {} cannot play here: {}", strategy_.name, why));
  }
}

bool Strategy::report(unsigned seat, std::vector<MetricRow>& metrics) {
  return metrics_ == nullptr ||
         collect_metrics(*metrics_, player_.get(), metrics, static_cast<std::int32_t>(seat));
}

std::string Strategy::error() const {
  const std::string cause =
      strategy_.error == nullptr ? "" : text_or_empty(strategy_.error(player_.get()));
  return cause.empty() ? "it reported a failure" : "it failed: " + cause;
}

}  // namespace tourney::loader
