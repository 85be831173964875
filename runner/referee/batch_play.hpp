// Seats the players of a batch of a plugin game, and plays it.
#pragma once

#include <vector>

#include "core/batch.hpp"
#include "core/pulse.hpp"
#include "core/trace.hpp"
#include "loader/strategy.hpp"
#include "loader/table.hpp"

namespace tourney {

struct BatchPlay {
  const Batch& batch;
  GameTable& table;
  const std::vector<Strategy*>& strategies;  // by position; null for a player in its own process
  Pulse& pulse;
  const Trace& trace;
  bool exposed;  // an entrant's library may have damaged the table
};

Records play_batch(const BatchPlay& play);

}  // namespace tourney
