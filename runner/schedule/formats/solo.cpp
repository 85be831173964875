// Solo: each entrant plays the same cases by itself.
#include <fmt/core.h>

#include "core/errors.hpp"
#include "schedule/pairing.hpp"

namespace tourney {
namespace {

Stage solo_stage(const Tournament& tournament, const std::vector<PlayedStage>& /*played*/) {
  if (tournament.seats != 1) {
    throw InputError(fmt::format(
        R"(format "solo" needs a game of one seat, and this one has {}: try "round-robin")",
        tournament.seats));
  }
  return each_against_opponent(tournament, false);
}

}  // namespace

Format solo_format() { return {.name = "solo", .next = solo_stage, .common_ground = true}; }

}  // namespace tourney
