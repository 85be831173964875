// Runs `tourney tune`: spends most of a budget on trials, and the rest on the final test.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/tournament_run.hpp"
#include "setup/for_tuning.hpp"

namespace tourney::tuning {

struct TuningSummary {
  std::int64_t tournament = 0;
  // Their ids. They are equal if the start stays, and then there is no test.
  std::int64_t start_version = 0;
  std::int64_t result_version = 0;
  std::uint64_t rounds_played = 0;  // by this run
};

// The budget is `time` from now if that is given, and otherwise the rounds of the setup, which
// include those of earlier runs. On Ctrl-C it keeps the whole trials, and throws Interrupted.
TuningSummary run_tuning(const setup::TuningSetup& setup, std::optional<Duration> time,
                         engine::RunOptions options);

}  // namespace tourney::tuning
