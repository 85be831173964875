// The figures in the standings that set entrants side by side on each seed. No running total can
// hold those while the roster grows, so they come from a bounded number of the first seeds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/shares.hpp"
#include "report/standings.hpp"
#include "stats/cases.hpp"

namespace tourney {

class FirstSeeds {
 public:
  FirstSeeds(const Reader& reader, const ShareGroup& group, Payoff payoff);

  // Each version's mean share of the best score on a seed. None if scores can be negative.
  std::map<std::int64_t, double> relative_scores() const;
  // The sign test's p between two versions, on the seeds that they played under like conditions.
  double p_between(std::int64_t first, std::int64_t second) const;
  // How many seeds of each pairing were read, if that is not all.
  std::optional<std::uint64_t> limit() const { return limit_; }

 private:
  struct Run {
    const StoredPairing* pairing;
    Side side;
    std::vector<CaseResult> results;
  };

  Payoff payoff_;
  std::map<std::int64_t, std::vector<Run>> runs_;  // by version
  std::optional<std::uint64_t> limit_;
};

}  // namespace tourney
