// One player in one seat for a run of cases, and how its process is started.
#pragma once

#include <cstdint>

#include "core/batch.hpp"
#include "core/pulse.hpp"
#include "core/trace.hpp"
#include "process/child.hpp"

namespace tourney {

struct Sitting {
  const Batch& batch;
  const PlayerSpec& player;
  unsigned seat;
  std::uint64_t first_case;
  std::uint64_t end_case;
  Pulse& pulse;
  const Trace& trace;

  bool judged() const { return batch.judged && seat == 0; }
};

// An executable's command, folder, sandbox and environment, for a process that starts at this case.
Launch launch_of(const Sitting& sitting, std::uint64_t case_index);
// The same without a seat, and so without seeds.
Launch launch_of(const PlayerSpec& player, const std::vector<std::string>& hidden);

}  // namespace tourney
