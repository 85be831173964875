// Keeps the cases of the final test away from the trials. Cases that come from seeds get another
// key and other numbers. Of a list of cases, a quarter is held out.
#pragma once

#include <cstdint>
#include <vector>

#include "core/tournament.hpp"

namespace tourney::tuning {

struct CaseRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

class HeldOutCases {
 public:
  // Throws InputError if the list is too short to divide.
  explicit HeldOutCases(const Tournament& tournament);

  static SeedKey key_for_trials(const SeedKey& key);
  // The game's cases for a trial's own numbers. A list starts again after its last case.
  std::vector<CaseRange> for_trial(std::uint64_t first, std::uint64_t count) const;

  std::uint64_t max_test_cases() const;
  // Makes `test` play this many cases, in pairings of at most `rotations` rounds for each.
  void choose_test_cases(Tournament& test, std::uint64_t cases, std::uint32_t rotations) const;

 private:
  std::uint64_t listed_;  // 0 if the cases come from seeds
  // A referee program's files are often sorted by size, so the test gets every fourth. A plugin
  // plays its cases in batches, so there the test gets the first quarter.
  bool is_spread_;
  std::uint64_t held_out_;
};

}  // namespace tourney::tuning
