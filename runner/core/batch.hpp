// The work that a referee is given.
#pragma once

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
  std::optional<std::uint32_t> only_rotation;
  // `size` cases are one test of the player in seat 0, and end at its first failure.
  bool judged = false;
  std::uint32_t cores = 1;
  // Files that a sandboxed player must not read, even inside its own folders.
  std::vector<std::string> hidden;
};

}  // namespace tourney
