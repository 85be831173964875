// The generations that the optimiser remembers, in the forms that its parts need.
#pragma once

#include <deque>

#include "optimiser/fault_regions.hpp"
#include "optimiser/results.hpp"

namespace tourney::optimiser {

class History {
 public:
  void add(const Problem& problem, const std::vector<Trial>& trials,
           const std::vector<Outcome>& outcomes);

  std::uint64_t generations() const { return generations_; }
  std::uint64_t cases_spent() const { return cases_spent_; }
  std::uint64_t next_case() const { return next_case_; }
  // Scores are divided by this, so that the model's defaults suit any scale.
  double score_unit() const { return score_unit_; }

  // In score units: how far a fault is below a good score, and the widest gap in a generation.
  double fault_cost(const Problem& problem) const;
  double score_spread() const { return score_spread_ / score_unit_; }

  std::vector<FaultCount> fault_counts(const Problem& problem) const;
  // Whether a trial of the last few generations faulted where faults are not the rule.
  bool has_occasional_faults(const FaultRegions& regions) const;
  // Without the trials that faulted in a known region, since they would only distort the model.
  // Scores are those of the cases without a fault. Empty as long as the parameters have made no
  // difference at all.
  std::vector<Block> blocks(const Problem& problem, const FaultRegions& regions) const;

 private:
  struct Played {
    Trial trial;
    Outcome outcome;
  };

  // The cases on which all trials faulted. They say nothing about the parameters.
  static std::uint64_t shared_faults(const Problem& problem, const std::vector<Played>& generation);

  std::deque<std::vector<Played>> kept_;
  std::uint64_t generations_ = 0;
  std::uint64_t cases_spent_ = 0;
  std::uint64_t next_case_ = 0;
  double score_unit_ = 1;
  double score_spread_ = 0;
  bool has_varied_ = false;
};

}  // namespace tourney::optimiser
