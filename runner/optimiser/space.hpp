// Points of the box that the dimensions span.
#pragma once

#include <algorithm>
#include <cmath>

#include "optimiser/optimiser.hpp"
#include "optimiser/random.hpp"

namespace tourney::optimiser {

using Dimensions = std::vector<Dimension>;

inline double square(double value) { return value * value; }

// The nearest value that the dimension can take.
inline double nearest(const Dimension& dimension, double value) {
  const std::vector<double>& levels = dimension.levels;
  if (levels.empty()) return std::clamp(value, 0.0, 1.0);
  const auto above = std::lower_bound(levels.begin(), levels.end() - 1, value);
  return above != levels.begin() && value - above[-1] < *above - value ? above[-1] : *above;
}

// The mean distance between neighbouring levels, or 0 without levels.
inline double level_gap(const Dimension& dimension) {
  return dimension.levels.size() < 2 ? 0 : 1 / static_cast<double>(dimension.levels.size() - 1);
}

inline double any_value(const Dimension& dimension, Random& random) {
  if (dimension.levels.empty()) return random.uniform();
  return dimension.levels[random.below(dimension.levels.size())];
}

// Values over the whole range: all levels if they are unordered or at most `count`.
inline std::vector<double> grid(const Dimension& dimension, std::size_t count) {
  const std::size_t levels = dimension.levels.size();
  if (!dimension.is_ordered || (levels > 0 && levels <= count)) return dimension.levels;
  std::vector<double> values;
  for (std::size_t i = 0; i < count; ++i) {
    values.push_back(nearest(dimension, static_cast<double>(i) / static_cast<double>(count - 1)));
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

inline Point start_of(const Dimensions& dimensions) {
  Point start;
  for (const Dimension& dimension : dimensions) {
    start.push_back(nearest(dimension, dimension.start));
  }
  return start;
}

inline Point with(Point point, std::size_t dimension, double value) {
  point[dimension] = value;
  return point;
}

// The point that lies `times` as far from `from` as `to` does. Choices are the nearer end's.
inline Point along(const Dimensions& dimensions, const Point& from, Point to, double times) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (dimensions[i].is_ordered) {
      to[i] = nearest(dimensions[i], from[i] + times * (to[i] - from[i]));
    } else if (times < 0.5) {
      to[i] = from[i];
    }
  }
  return to;
}

}  // namespace tourney::optimiser
