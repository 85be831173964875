// The work that a referee is given.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/entrant.hpp"
#include "core/game.hpp"
#include "core/seeds.hpp"

namespace tourney {

// The cases first_case <= c < end_case of one pairing, each in every rotation. An executable is
// started afresh for each rotation, and at each multiple of `size`.
struct Batch {
  TableSpec table;
  std::vector<PlayerSpec> players;  // by position
  Key key{};
  std::uint64_t first_case = 0;
  std::uint64_t end_case = 0;
  std::uint32_t size = 50;
  std::uint32_t stride = 1;  // a shard plays every stride-th run of `size` cases
  std::optional<std::uint32_t> only_rotation;
  // For `rerun`: programs are told of all the cases, but play ends with this one.
  std::optional<std::uint64_t> last_case;
  // `size` cases are one test of the player in seat 0, and end at its first failure.
  bool judged = false;
  std::uint32_t cores = 1;  // that the worker and its players are pinned to; 0 for no pinning
  // Files that a sandboxed player must not read, even inside its own folders.
  std::vector<std::string> hidden;
};

// Calls `play(first, end)` for each run of cases that one process plays.
template <class Play>
void for_each_span(const Batch& batch, const Play& play) {
  for (std::uint64_t first = batch.first_case; first < batch.end_case;) {
    const std::uint64_t number = first / batch.size;
    play(first, std::min(batch.end_case, (number + 1) * batch.size));
    first = (number + batch.stride) * batch.size;
  }
}

}  // namespace tourney
