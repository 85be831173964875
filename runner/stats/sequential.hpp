// Sequential tests, which stay valid however often they are checked during a run.
//
// A "wealth" starts at 1, and is bet against a claim about a mean. If the claim is true, the chance
// that the wealth ever reaches 1/alpha is at most alpha (Waudby-Smith and Ramdas).
#pragma once

#include <cstdint>

#include "core/tournament.hpp"
#include "stats/fixed_size.hpp"
#include "stats/sample.hpp"

namespace tourney::stats {

// Bets that the true mean is not `mean`. `version` is that of StopSettings, and chooses the stakes.
double log_wealth(const Sample& sample, double mean, unsigned version);
// The confidence interval: all means that this test does not reject.
Interval betting_interval(const Sample& sample, double alpha, unsigned version);

// Before this many values, the quick test knows too little about their spread.
inline constexpr std::uint64_t min_quick_values = 100;

// The same for real values. The strict test holds for any values between -bound and bound. The
// quick test assumes that the values so far show their true spread.
struct MeanTest {
  Moments values;
  double bound = 0;
  bool strict = false;

  double log_wealth(double mean) const;
  Interval interval(double alpha) const;
};

// The exact generalised SPRT's log-likelihood ratio.
double gsprt_llr(const Sample& sample, double elo0, double elo1, SprtModel model);
// The lead in standard deviations of one round, on the scale of Elo. Not finite without a spread.
double normalized_elo(const Sample& sample);
// Wald's bounds for that ratio: `low` accepts elo0, and `high` accepts elo1.
Interval sprt_bounds(double alpha, double beta);

enum class SprtResult : std::uint8_t { undecided, pass, fail };
SprtResult sprt_result(const Sample& sample, const StopSettings& stop);

}  // namespace tourney::stats
