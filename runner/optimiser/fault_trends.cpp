#include "optimiser/fault_trends.hpp"

namespace tourney::optimiser {
namespace {

using Trend = FaultTrends::Trend;
using Shape = std::vector<double>;  // by value of a dimension: 0 where there are no more faults

constexpr std::size_t most_trends = 4;
constexpr std::size_t trend_values = 41;
constexpr double evidence_for_trend = 3.5;

// The cases at one value of a dimension.
struct Bin {
  double faults = 0;
  double cases = 0;
  double explained = 0;  // the faults that earlier trends expect
};

// Steps and ramps from each value to both sides, or each single choice.
std::vector<Shape> shapes_over(const std::vector<double>& values, bool is_ordered) {
  std::vector<Shape> shapes;
  const auto add = [&](const auto& height) {
    std::transform(values.begin(), values.end(), shapes.emplace_back(values.size()).begin(),
                   height);
  };
  for (const double edge : values) {
    if (!is_ordered) {
      add([&](double value) { return value == edge ? 1.0 : 0.0; });
      continue;
    }
    for (const double side : {-1.0, 1.0}) {
      add([&](double value) { return side * (value - edge) > 0 ? 1.0 : 0.0; });
      add([&](double value) { return std::max(side * (value - edge), 0.0); });
    }
  }
  return shapes;
}

// Scales the shape to the faults that it has to explain, and gives its log-likelihood.
double fit_shape(Shape& shape, const std::vector<Bin>& bins) {
  Bin outside;
  Bin inside;
  double exposure = 0;
  for (std::size_t i = 0; i < bins.size(); ++i) {
    Bin& part = shape[i] > 0 ? inside : outside;
    part.faults += bins[i].faults - bins[i].explained;
    part.cases += bins[i].cases;
    exposure += shape[i] * bins[i].cases;
  }
  const double everywhere = std::max(outside.faults, 0.0) / std::max(outside.cases, 1.0);
  const double excess = std::max(inside.faults - everywhere * inside.cases, 0.0);
  double sum = 0;
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const auto [faults, cases, explained] = bins[i];
    shape[i] = exposure > 0 ? std::min(shape[i] * excess / exposure, 1.0) : 0;
    if (cases == 0) continue;
    const double rate = std::clamp(everywhere + explained / cases + shape[i], 1e-12, 1 - 1e-12);
    sum += faults * std::log(rate) + (cases - faults) * std::log1p(-rate);
  }
  return sum;
}

// The mean of all shapes, each weighted by its likelihood.
Trend trend_along(std::size_t i, const Dimension& dimension, const std::vector<FaultCount>& counts,
                  const FaultTrends& earlier) {
  Trend trend{i, grid(dimension, trend_values)};
  const Dimension binned{trend.values};
  std::vector<Bin> bins(trend.values.size());
  for (const FaultCount& count : counts) {
    const auto at =
        std::find(trend.values.begin(), trend.values.end(), nearest(binned, count.point[i]));
    Bin& bin = bins[at - trend.values.begin()];
    bin.faults += count.faults;
    bin.cases += count.cases;
    bin.explained += count.cases * earlier.rate(count.point);
  }
  std::vector<Shape> shapes = shapes_over(trend.values, dimension.is_ordered);
  std::vector<double> fits;
  fits.reserve(shapes.size());
  for (Shape& shape : shapes) fits.push_back(fit_shape(shape, bins));
  const double best = *std::max_element(fits.begin(), fits.end());
  double total = 0;
  for (const double fit : fits) total += std::exp(fit - best);
  trend.rates.resize(bins.size());
  trend.evidence =
      best + std::log(total / static_cast<double>(shapes.size())) - fit_shape(trend.rates, bins);
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    const double weight = std::exp(fits[shape] - best) / total;
    for (std::size_t at = 0; at < bins.size(); ++at) trend.rates[at] += weight * shapes[shape][at];
  }
  return trend;
}

}  // namespace

FaultTrends::FaultTrends(const Dimensions& dimensions, const std::vector<FaultCount>& counts) {
  if (std::none_of(counts.begin(), counts.end(),
                   [](const FaultCount& count) { return count.faults > 0; }))
    return;
  while (trends_.size() < most_trends) {
    Trend best;
    for (std::size_t i = 0; i < dimensions.size(); ++i) {
      if (dimensions[i].levels.size() == 1) continue;
      Trend trend = trend_along(i, dimensions[i], counts, *this);
      if (trend.evidence > best.evidence) best = std::move(trend);
    }
    if (best.evidence < evidence_for_trend + std::log(static_cast<double>(dimensions.size())))
      break;
    trends_.push_back(std::move(best));
  }
}

double FaultTrends::rate(const Point& point) const {
  double sum = 0;
  for (const Trend& trend : trends_) {
    const std::vector<double>& values = trend.values;
    const double value = point[trend.dimension];
    const auto above =
        std::lower_bound(values.begin() + 1, values.end() - 1, value) - values.begin();
    const double part = (value - values[above - 1]) / (values[above] - values[above - 1]);
    sum += std::lerp(trend.rates[above - 1], trend.rates[above], std::clamp(part, 0.0, 1.0));
  }
  return std::min(sum, 1.0);
}

}  // namespace tourney::optimiser
