#include "optimiser/maximise.hpp"

namespace tourney::optimiser {
namespace {

constexpr std::size_t scan_points = 7;

struct Search {
  const Function& function;
  const Dimensions& dimensions;
  Point best;
  double top = function(best);

  double consider(const Point& point) {
    if (point == best) return top;
    const double value = function(point);
    if (value > top) {
      top = value;
      best = point;
    }
    return value;
  }

  // Tries a step each way, and then the top of the parabola through the three values.
  void search_line(const Point& step) {
    const Point from = best;
    const double middle = top;
    Point point = from;
    const auto try_at = [&](double times) {
      for (std::size_t i = 0; i < from.size(); ++i) {
        if (step[i] != 0) point[i] = nearest(dimensions[i], from[i] + times * step[i]);
      }
      return consider(point);
    };
    const double ahead = try_at(1);
    const double behind = try_at(-1);
    const double curvature = 2 * middle - ahead - behind;
    if (std::isfinite(curvature) && curvature > 0) {
      try_at(std::clamp((ahead - behind) / (2 * curvature), -8.0, 8.0));
    } else if (top > middle) {
      try_at(ahead > behind ? 3 : -3);
    }
  }
};

}  // namespace

Point maximise(const Function& function, const Dimensions& dimensions, Point from,
               const std::vector<double>& width, int sweeps) {
  Search search{function, dimensions, std::move(from)};
  const Point zero(dimensions.size());
  std::vector<Point> directions;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const Point before = search.best;
    for (std::size_t i = 0; i < dimensions.size(); ++i) {
      const Dimension& dimension = dimensions[i];
      if (sweep == 0 || !dimension.levels.empty()) {
        for (const double value : grid(dimension, scan_points)) {
          search.consider(with(search.best, i, value));
        }
      }
      if (!dimension.is_ordered) continue;
      search.search_line(
          with(zero, i, std::max(0.3 * width[i] / square(1 + sweep), level_gap(dimension))));
    }
    for (const Point& direction : directions) search.search_line(direction);
    Point moved = zero;
    for (std::size_t i = 0; i < dimensions.size(); ++i) {
      if (dimensions[i].is_ordered) moved[i] = search.best[i] - before[i];
    }
    search.search_line(moved);
    if (directions.size() == dimensions.size()) directions.erase(directions.begin());
    directions.push_back(moved);
  }
  return search.best;
}

}  // namespace tourney::optimiser
