#include "optimiser/effects.hpp"

#include "optimiser/range_model.hpp"

namespace tourney::optimiser {
namespace {

constexpr double elo_per_logit = 400 / std::numbers::ln10;
constexpr std::size_t curve_points = 21;
// In standard errors. It is high because each dimension is tested at many points.
constexpr double clear_effect = 3.5;

// The gain of a point that faults on a share `rate` of the cases.
Estimate with_faults(const Estimate& clean, double rate, bool is_share, double fault_cost) {
  if (rate <= 0) return clean;
  double mean = std::lerp(clean.mean, -fault_cost, rate);
  if (is_share) {
    // Losing every game would be infinitely many Elo.
    const double share = std::max(logistic(clean.mean) * (1 - rate), 0.01);
    mean = std::min(clean.mean, std::log(share / (1 - share)));
  }
  // A rate is only known roughly, unless nearly all cases fault.
  const double doubt = std::lerp(0.25, 0.05, rate) * (mean - clean.mean);
  return {mean, std::hypot((1 - rate) * clean.error, doubt)};
}

}  // namespace

std::vector<Effect> effects_around(const Point& best, const Problem& problem,
                                   const History& history, const FaultRegions& regions,
                                   const FaultTrends& trends) {
  const RangeModel model(problem, history.blocks(problem, regions), best);
  const double unit = problem.is_share ? elo_per_logit : history.score_unit();
  const double fault_cost = problem.is_share ? 0 : history.fault_cost(problem);
  const auto fault_rate = [&](const Point& point) {
    return trends.empty() || regions.mostly_faults(point) ? regions.rate(point)
                                                          : trends.rate(point);
  };
  std::vector<Effect> effects(best.size());
  for (std::size_t i = 0; i < effects.size(); ++i) {
    const Dimension& dimension = problem.dimensions[i];
    Effect& effect = effects[i];
    const auto step_at = [&](double value) {
      const Point point = with(best, i, value);
      const Estimate gain = with_faults(model.gain(point), fault_rate(point) - fault_rate(best),
                                        problem.is_share, fault_cost);
      effect.matters |= std::abs(gain.mean) > clear_effect * gain.error;
      return Effect::Step{value, unit * gain.mean, unit * gain.error};
    };
    for (const double value : grid(dimension, curve_points)) effect.curve.push_back(step_at(value));
    effect.at_start = step_at(nearest(dimension, dimension.start));
  }
  return effects;
}

}  // namespace tourney::optimiser
