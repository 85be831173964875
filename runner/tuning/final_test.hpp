// Plans the tournament that tests a tuning's result against its start.
#pragma once

#include <cstdint>

#include "core/records.hpp"
#include "core/tournament.hpp"
#include "tuning/held_out_cases.hpp"

namespace tourney::tuning {

inline constexpr int test_share = 5;  // The test gets one part in so many of the budget.

class FinalTest {
 public:
  // `tournament` is that of a setup::TuningSetup.
  explicit FinalTest(const Tournament& tournament);

  // The rounds of the smallest test.
  std::uint64_t min_rounds() const { return rounds_per_step_; }
  // The rounds to keep for the test, out of a tuning's whole budget.
  std::uint64_t share_of(std::uint64_t budget) const;

  // The start and the opponents, as the tournament is stored while the trials are played.
  Tournament without_result() const;
  Tournament with_result(const Entrant& result, std::uint64_t budget) const;

 private:
  // The rounds that a test plays if it may play `budget`.
  std::uint64_t rounds_within(std::uint64_t budget) const;

  Tournament tournament_;  // the result, the start, and the opponents
  HeldOutCases cases_;
  // Every pairing gets the same rounds, so the test grows in steps that all can play whole.
  std::uint32_t step_ = 1;  // the rounds of one pairing
  std::uint32_t min_rotations_ = max_seats;
  std::uint64_t rounds_per_step_ = 0;
};

}  // namespace tourney::tuning
