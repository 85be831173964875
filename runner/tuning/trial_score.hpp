// Sums up the rounds of a trial, by the tournament's objective.
#pragma once

#include <optional>
#include <string>

#include "core/records.hpp"
#include "core/tournament.hpp"
#include "db/tuning_tables.hpp"
#include "stats/cases.hpp"
#include "stats/fixed_size.hpp"

namespace tourney::tuning {

// What the value of a case is.
struct TrialMeasure {
  explicit TrialMeasure(const Tournament& tournament);

  std::string unit() const;  // of a difference between two variants
  // Higher is better.
  double value_of(double score) const;

  bool is_self_play;
  bool is_share;  // of the points; otherwise it is a score, or in self-play the lead in score
  bool is_logarithmic;
  double direction;
};

// The sums of one pairing.
class TrialScore {
 public:
  // `side` is the variant's. In self-play its rivals are the other variant.
  TrialScore(const TrialMeasure& measure, const stats::Side& side)
      : measure_(measure), side_(side) {}

  void add(const Records& records);
  // `meetings` is how many of the pairings play each case.
  static db::StoredTrial::Result result_of(const std::vector<TrialScore>& pairings,
                                           std::uint64_t meetings);

 private:
  void note_first_fault(const Records& records);

  TrialMeasure measure_;
  stats::Side side_;
  stats::Moments values_;
  db::StoredTrial::Result sums_;
};

}  // namespace tourney::tuning
