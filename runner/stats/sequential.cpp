#include "stats/sequential.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace tourney::stats {
namespace {

double count_in(const Sample& sample, std::size_t bin) {
  constexpr double min_count = 0.001;
  return std::max<double>(sample.counts[bin], min_count);
}

// The likeliest distribution under which `gap`, a function of the score, has the mean 0. It divides
// each frequency by 1 + tilt * gap, for the one tilt at which it sums to 1.
struct BestFit {
  double log_likelihood = 0;  // up to a constant
  double mean = 0;
  double deviation = 0;

  template <class Gap>
  BestFit(const Sample& sample, Gap gap) {
    const auto sum_over_bins = [&](auto term) {
      double sum = 0;
      for (std::size_t bin = 0; bin < sample.counts.size(); ++bin) {
        sum += count_in(sample, bin) * term(sample.score_of(bin));
      }
      return sum;
    };
    Interval gaps;
    for (std::size_t bin = 0; bin < sample.counts.size(); ++bin) {
      const double one = gap(sample.score_of(bin));
      gaps = {std::min(gaps.low, one), std::max(gaps.high, one)};
    }
    const double tilt = find_root(-1 / gaps.high, -1 / gaps.low, [&](double tried) {
      return -sum_over_bins([&](double score) { return gap(score) / (1 + tried * gap(score)); });
    });
    log_likelihood = -sum_over_bins([&](double score) { return std::log1p(tilt * gap(score)); });
    const auto moment = [&](double centre, int power) {
      return sum_over_bins(
          [&](double score) { return std::pow(score - centre, power) / (1 + tilt * gap(score)); });
    };
    mean = moment(0, 1) / moment(0, 0);
    deviation = std::sqrt(moment(mean, 2) / moment(0, 0));
  }
};

double logistic_log_likelihood(const Sample& sample, double elo) {
  const double mean = score_of_elo(elo);
  return BestFit(sample, [&](double score) { return score - mean; }).log_likelihood;
}

// The normalized Elo of a lead of one standard deviation of a seed. Each round of a seed adds two
// bins: one for a draw and one for a win.
double elo_per_deviation(const Sample& sample) {
  const double rounds = static_cast<double>(sample.counts.size() - 1) / 2;
  return 2 * elo_per_logit / std::sqrt(rounds);
}

// The condition, mean - 1/2 = lead * deviation, is not linear in the frequencies. So we fit its
// tangent at the last fit until that stands still (Van den Bergh). The first tangent is at the
// distribution of only wins and losses that meets the condition, which exists for any lead.
double normalized_log_likelihood(const Sample& sample, double elo) {
  constexpr int max_fits = 100;
  const double lead = elo / elo_per_deviation(sample);
  double deviation = 0.5 / std::hypot(1, lead);
  double mean = 0.5 + lead * deviation;
  for (int fits = 1;; ++fits) {
    const BestFit fit(sample, [&](double score) {
      return score - 0.5 - lead * (deviation + (score - mean) * (score - mean) / deviation) / 2;
    });
    const double step = std::abs(fit.mean - mean) + std::abs(fit.deviation - deviation);
    if (step < 1e-7 * deviation || fits == max_fits) return fit.log_likelihood;
    mean = fit.mean;
    deviation = fit.deviation;
  }
}

// The share of the wealth that stakes the same fraction on every value, half in each direction.
struct Bet {
  double stake;
  double weight;
};

// The boldest stake decides a whitewash in 8 seeds. A stake of 0.12 suits a lead of 20 Elo.
constexpr std::array<Bet, 7> bets{{{0.98, 0.2},
                                   {0.55, 0.2},
                                   {0.25, 0.14},
                                   {0.12, 0.22},
                                   {0.055, 0.16},
                                   {0.02, 0.05},
                                   {0.006, 0.03}}};
constexpr std::array<Bet, 8> bets_of_version_1 = [] {
  std::array<Bet, 8> halving{};
  for (unsigned i = 0; i < halving.size(); ++i) halving[i] = {1.0 / (2U << i), 1.0 / 8};
  return halving;
}();

// log(exp(a) + exp(b)), without overflow.
double log_sum(double a, double b) {
  const auto [less, more] = std::minmax(a, b);
  return std::isinf(more) ? more : more + std::log1p(std::exp(less - more));
}

// `log_gain` gives the result of one stake, which is negative for a bet on a lower mean.
template <class Gain>
double log_total_wealth(std::span<const Bet> all, Gain log_gain) {
  double total = -HUGE_VAL;
  for (const auto [stake, weight] : all) {
    total = log_sum(total, std::log(weight / 2) + log_sum(log_gain(stake), log_gain(-stake)));
  }
  return total;
}

// Fan's inequality bounds the wealth from below by two sums. So the values need not be kept, and
// their bound may grow.
double strict_log_wealth(const Moments& values, double mean, double bound) {
  const double scale = bound + std::abs(mean);
  if (scale == 0) return 0;
  const double gap = values.mean - mean;
  const double sum = values.count * gap / scale;
  const double squares = (values.squares + values.count * gap * gap) / (scale * scale);
  return log_total_wealth(bets, [&](double stake) {
    return stake * sum + (std::log1p(-std::abs(stake)) + std::abs(stake)) * squares;
  });
}

// The asymptotic confidence sequence of Waudby-Smith and others: Robbins's normal mixture, with the
// variance that has been seen.
double quick_log_wealth(const Moments& values, double mean) {
  constexpr double mixture_variance = 0.05;  // narrowest near 160 values
  const double gap = values.mean - mean;
  if (values.count < min_quick_values || gap == 0) return -HUGE_VAL;
  if (values.squares == 0) return HUGE_VAL;
  const auto count = static_cast<double>(values.count);
  const double z_squared = count * (count - 1) * gap * gap / values.squares;
  const double information = count * mixture_variance;
  return (z_squared * information / (information + 1) - std::log1p(information)) / 2;
}

// The means in `all`, around `centre`, at which the wealth is below 1/alpha.
template <class Wealth>
Interval means_not_rejected(Interval all, double centre, double alpha, Wealth wealth) {
  const auto excess = [&](double tried) { return wealth(tried) + std::log(alpha); };
  return {centre <= all.low
              ? centre
              : find_root(all.low, centre, [&](double tried) { return -excess(tried); }),
          centre >= all.high ? centre : find_root(centre, all.high, excess)};
}

}  // namespace

double log_wealth(const Sample& sample, double mean, unsigned version) {
  const auto chosen = version == 1 ? std::span<const Bet>(bets_of_version_1) : bets;
  return log_total_wealth(chosen, [&](double stake) {
    const double scaled = stake / (stake > 0 ? mean : 1 - mean);
    double sum = 0;
    for (std::size_t bin = 0; bin < sample.counts.size(); ++bin) {
      if (sample.counts[bin] == 0) continue;
      sum += sample.counts[bin] * std::log1p(scaled * (sample.score_of(bin) - mean));
    }
    return sum;
  });
}

Interval betting_interval(const Sample& sample, double alpha, unsigned version) {
  if (sample.size() == 0) return {0, 1};
  return means_not_rejected({0, 1}, sample.mean(), alpha,
                            [&](double mean) { return log_wealth(sample, mean, version); });
}

double MeanTest::log_wealth(double mean) const {
  // The quick test keeps a little on the strict bets, which can find a huge lead in a few values.
  constexpr double strict_share = 0.1;
  const double strict_wealth = strict_log_wealth(values, mean, bound);
  if (strict) return strict_wealth;
  return log_sum(std::log(strict_share) + strict_wealth,
                 std::log1p(-strict_share) + quick_log_wealth(values, mean));
}

Interval MeanTest::interval(double alpha) const {
  return means_not_rejected({-bound, bound}, values.mean, alpha,
                            [&](double mean) { return log_wealth(mean); });
}

double gsprt_llr(const Sample& sample, double elo0, double elo1, SprtModel model) {
  if (sample.size() == 0) return 0;
  const auto log_likelihood =
      model == SprtModel::normalized ? normalized_log_likelihood : logistic_log_likelihood;
  return log_likelihood(sample, elo1) - log_likelihood(sample, elo0);
}

double normalized_elo(const Sample& sample) {
  return (sample.mean() - 0.5) / std::sqrt(sample.variance()) * elo_per_deviation(sample);
}

Interval sprt_bounds(double alpha, double beta) {
  return {std::log(beta / (1 - alpha)), std::log((1 - beta) / alpha)};
}

SprtResult sprt_result(const Sample& sample, const StopSettings& stop) {
  const double llr = gsprt_llr(sample, stop.elo0, stop.elo1, stop.model);
  const Interval bounds = sprt_bounds(stop.alpha, stop.beta);
  if (llr >= bounds.high) return SprtResult::pass;
  return llr <= bounds.low ? SprtResult::fail : SprtResult::undecided;
}

}  // namespace tourney::stats
