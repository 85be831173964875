#include "optimiser/results.hpp"

namespace tourney::optimiser {

Reading read_share(const Result& result, double expected) {
  const auto cases = static_cast<double>(result.trial.cases);
  const double wins = result.value * cases;
  const double losses = cases - wins;
  const double seen = std::log((wins + 0.25) / (losses + 0.25));
  const double reach = 2 * std::sqrt(1 / (wins + 0.25) + 1 / (losses + 0.25));
  const double logit = std::clamp(expected, wins > 0 ? std::max(seen - reach, seen - 3) : -25,
                                  losses > 0 ? std::min(seen + reach, seen + 3) : 25);
  const double step = (result.value - logistic(logit)) * logit_variance(logit);
  return {logit + std::clamp(step, -6.0, 6.0), logit_variance(logit) / cases};
}

double share_offset(const Block& block, std::span<const double> expected) {
  double low = -*std::max_element(expected.begin(), expected.end()) - 10;
  double high = -*std::min_element(expected.begin(), expected.end()) + 10;
  for (int halving = 0; halving < 24; ++halving) {
    const double middle = (low + high) / 2;
    double excess = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      excess += logistic(expected[i] + middle) - std::clamp(block[i].value, 1e-4, 1 - 1e-4);
    }
    (excess > 0 ? high : low) = middle;
  }
  return low;
}

}  // namespace tourney::optimiser
