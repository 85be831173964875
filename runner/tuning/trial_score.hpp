// Sums up the rounds of a trial, by the tournament's objective.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/records.hpp"
#include "core/tournament.hpp"
#include "db/tuning_tables.hpp"
#include "stats/cases.hpp"
#include "stats/fixed_size.hpp"

namespace tourney::tuning {

// What the value of a case is.
struct TrialMeasure {
  explicit TrialMeasure(const Tournament& tournament);

  bool has_rival() const { return is_self_play || is_paired; }
  // How many pairings a trial has for each meeting.
  std::size_t copies() const { return is_paired ? 2 : 1; }
  std::string unit() const;  // of a difference between two variants
  // Higher is better.
  double value_of(double score) const;

  Payoff payoff;
  bool is_self_play;
  // A case is won by a better score, so two variants play it apart, and their scores are compared.
  bool is_paired;
  bool is_share;  // of the points; otherwise it is a score, or in self-play the lead in score
  bool is_logarithmic;
  std::optional<double> failure_value;  // empty if it depends on the scores that are seen
};

// The sums of one meeting.
class TrialScore {
 public:
  // `side` is the variant's. In self-play its rivals are the other variant.
  TrialScore(const TrialMeasure& measure, const stats::Side& side)
      : measure_(&measure), side_(side) {}

  // `copy` is 1 for the rival's own pairing. Each pairing's rounds must come in order.
  void add(const Records& records, std::size_t copy);
  // `meetings` is how many of the `scores` have each case.
  static db::StoredTrial::Result result_of(const std::vector<TrialScore>& scores,
                                           std::uint64_t meetings);

 private:
  void add_case(const stats::CaseResult& own, const stats::CaseResult* rival);
  void note_first_fault(const Records& records, std::size_t copy);

  const TrialMeasure* measure_;
  stats::Side side_;
  std::array<std::vector<stats::CaseResult>, 2> unmatched_;  // the variant's, and its rival's
  stats::Moments values_;
  db::StoredTrial::Result sums_;
  std::array<std::optional<std::string>, 2> reasons_;  // by copy
};

}  // namespace tourney::tuning
