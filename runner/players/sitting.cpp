#include "players/sitting.hpp"

#include <fmt/core.h>
#include <tourney/random.h>

#include "core/json.hpp"

namespace tourney {

Launch launch_of(const PlayerSpec& player, const std::vector<std::string>& hidden) {
  Launch launch{player.command, player.dir, {"TOURNEY_PARAMS=" + to_json_text(player.params)}};
  if (player.sandbox) {
    launch.sandbox = Confinement{player.readable,
                                 {},
                                 hidden,
                                 player.limits.scratch_allowance(),
                                 player.limits.process_allowance()};
  }
  return launch;
}

Launch launch_of(const Sitting& sitting, std::uint64_t case_index) {
  Launch launch = launch_of(sitting.player, sitting.batch.hidden);
  const std::uint64_t key = seat_key(sitting.batch.key, sitting.seat);
  launch.environment.insert(
      launch.environment.end(),
      {fmt::format("TOURNEY_SEED={}", tourney_seat_seed(key, case_index)),
       fmt::format("TOURNEY_SEAT={}", sitting.seat), fmt::format("TOURNEY_SEAT_KEY={}", key),
       fmt::format("TOURNEY_FIRST_CASE={}", case_index)});
  return launch;
}

}  // namespace tourney
