// Made-up relations of parameters to strength. A seed chooses the best point and any rotation.
#pragma once

#include <functional>
#include <map>
#include <numeric>
#include <string>

#include "optimiser/space.hpp"

namespace tourney::optimiser {

struct Landscape {
  Dimensions dimensions;
  std::function<double(const Point&)> loss;  // the Elo below the best point
  std::function<bool(const Point&)> crashes = [](const Point&) { return false; };
};

// What landscapes are made from.
struct Terrain {
  Dimensions dimensions;
  Point top;                   // 0.08 to 0.24 from the middle in each dimension
  std::vector<double> weight;  // 0.5 to 2
  std::vector<Point> axes;     // a random rotation

  Terrain(std::size_t count, std::uint64_t seed) : dimensions(count) {
    Random random(seed, 1001);
    for (std::size_t i = 0; i < count; ++i) {
      const double side = random.sign();
      top.push_back(0.5 + side * random.uniform(0.08, 0.24));
      weight.push_back(random.log_uniform(0.5, 2));
      Point axis(count);
      for (double& value : axis) value = random.normal();
      for (const Point& other : axes) {
        const double overlap = dot(axis, other);
        for (std::size_t j = 0; j < count; ++j) axis[j] -= overlap * other[j];
      }
      const double length = std::sqrt(dot(axis, axis));
      for (double& value : axis) value /= length;
      axes.push_back(axis);
    }
  }

  static double dot(const Point& one, const Point& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  }

  // The weighted sum of a shape over the distances from the top.
  Landscape sum_of(const std::function<double(double)>& shape, bool is_rotated = false) const {
    return {dimensions, [*this, shape, is_rotated](Point point) {
              for (std::size_t i = 0; i < point.size(); ++i) point[i] -= top[i];
              double sum = 0;
              for (std::size_t i = 0; i < point.size(); ++i) {
                sum += weight[i] * shape(is_rotated ? dot(axes[i], point) : point[i]);
              }
              return sum;
            }};
  }

  // The weights rise evenly on a log scale.
  void spread_weights(double ratio) {
    for (std::size_t i = 0; i < weight.size(); ++i) {
      weight[i] = std::pow(ratio, static_cast<double>(i) / static_cast<double>(weight.size() - 1));
    }
  }

  // Gives the dimension evenly spaced levels.
  void set_levels(std::size_t i, std::size_t count, bool is_ordered) {
    dimensions[i] = {grid({}, count), is_ordered};
    dimensions[i].start = nearest(dimensions[i], 0.5);
    top[i] = nearest(dimensions[i], top[i]);
  }
};

inline Landscape reshaped(Landscape landscape,
                          const std::function<double(double, const Point&)>& change) {
  landscape.loss = [loss = landscape.loss, change](const Point& point) {
    return change(loss(point), point);
  };
  return landscape;
}

// Puts the start `elo` below the top.
inline Landscape scaled(const Landscape& landscape, double elo = 60) {
  const double factor = elo / landscape.loss(start_of(landscape.dimensions));
  return reshaped(landscape, [=](double loss, const Point&) { return factor * loss; });
}

// Steep on one side and nearly straight on the other.
inline double skewed(double distance) { return std::exp(4 * distance) - 4 * distance - 1; }

// How far the point is past the top in the first dimension, as seen from the middle.
inline double beyond(const Point& top, const Point& point) {
  return top[0] > 0.5 ? point[0] - top[0] : top[0] - point[0];
}

// Starts near the top, on which the whole range looks far too wide.
inline Landscape narrow_peak(Terrain& terrain) {
  for (std::size_t i = 0; i < terrain.top.size(); ++i) {
    terrain.dimensions[i].start = terrain.top[i] + (0.5 - terrain.top[i]) / 8;
  }
  return scaled(terrain.sum_of(square));
}

inline const std::map<std::string, Landscape (*)(Terrain&)> landscape_makers{
    {"quadratic", [](Terrain& t) { return scaled(t.sum_of(square)); }},
    {"rotated",
     [](Terrain& t) {
       t.spread_weights(10);
       return scaled(t.sum_of(square, true));
     }},
    {"skewed", [](Terrain& t) { return scaled(t.sum_of(skewed)); }},
    {"half-idle",
     [](Terrain& t) {
       for (std::size_t i = 1; i < t.weight.size(); i += 2) t.weight[i] = 0;
       return scaled(t.sum_of(square));
     }},
    {"gentle", [](Terrain& t) { return scaled(t.sum_of(square), 10); }},
    {"cliff",
     [](Terrain& t) {
       return reshaped(scaled(t.sum_of(square)), [top = t.top](double loss, const Point& point) {
         return beyond(top, point) > 0.05 ? loss + 200 : loss;
       });
     }},
    {"integer",
     [](Terrain& t) {
       t.set_levels(0, 8, true);
       return scaled(t.sum_of(square));
     }},
    {"skewed-rotated", [](Terrain& t) { return scaled(t.sum_of(skewed, true)); }},
    {"lopsided",
     [](Terrain& t) { return scaled(t.sum_of([](double d) { return d * d * (d > 0 ? 5 : 1); })); }},
    {"kinked", [](Terrain& t) { return scaled(t.sum_of([](double d) { return std::abs(d); })); }},
    {"logarithmic",
     [](Terrain& t) {
       return scaled({t.dimensions, [t](const Point& point) {
                        double sum = 0;
                        for (std::size_t i = 0; i < point.size(); ++i) {
                          sum += square(std::log((point[i] + 0.01) / (t.top[i] / 3)));
                        }
                        return sum;
                      }});
     }},
    {"corner",
     [](Terrain& t) {
       for (double& top : t.top) top = std::round(top);
       return scaled(t.sum_of([](double d) { return d * d + std::abs(d) / 2; }));
     }},
    {"ridge",
     [](Terrain& t) {
       t.spread_weights(300);
       return scaled(t.sum_of(square, true), 200);
     }},
    {"far-start",
     [](Terrain& t) {
       for (std::size_t i = 0; i < t.top.size(); ++i) {
         t.dimensions[i].start = t.top[i] > 0.5 ? 0.02 : 0.98;
       }
       return scaled(t.sum_of(square), 500);
     }},
    {"best-start",
     [](Terrain& t) {
       Landscape landscape = scaled(t.sum_of(square));
       for (std::size_t i = 0; i < t.top.size(); ++i) landscape.dimensions[i].start = t.top[i];
       return landscape;
     }},
    {"too-wide", narrow_peak},
    {"mostly-flat",
     [](Terrain& t) {
       return reshaped(narrow_peak(t),
                       [](double loss, const Point&) { return -200 * std::expm1(-loss / 200); });
     }},
    {"bell",
     [](Terrain& t) {
       return reshaped(scaled(t.sum_of(square), 110),
                       [](double loss, const Point&) { return -80 * std::expm1(-loss / 80); });
     }},
    {"crashing",
     [](Terrain& t) {
       Landscape landscape = scaled(t.sum_of(square));
       landscape.crashes = [top = t.top](const Point& point) { return beyond(top, point) > 0.01; };
       return landscape;
     }},
    {"choices",
     [](Terrain& t) {
       t.set_levels(0, 5, false);
       t.weight[0] = 0;
       return reshaped(scaled(t.sum_of(square), 40), [](double loss, const Point& point) {
         return loss + std::vector{8, 40, 20, 0, 15}[std::lround(4 * point[0])];
       });
     }},
    {"rippled",
     [](Terrain& t) {
       return scaled(t.sum_of([](double d) { return d * d + 0.02 * (1 - std::cos(20 * d)); }));
     }},
    {"two-peaks",
     [](Terrain& t) {
       const Landscape high = scaled(t.sum_of(square), 150);
       for (double& top : t.top) top = 1 - top;
       const Landscape low = scaled(t.sum_of(square), 150);
       return Landscape{t.dimensions, [=](const Point& point) {
                          return std::min(high.loss(point), low.loss(point) + 15);
                        }};
     }},
    {"rosenbrock",
     [](Terrain& t) {
       return scaled({t.dimensions, [](const Point& point) {
                        double sum = 0;
                        for (std::size_t i = 1; i < point.size(); ++i) {
                          const double x = 4 * point[i - 1] - 2;
                          sum += 100 * square(4 * point[i] - 2 - x * x) + square(1 - x);
                        }
                        return sum;
                      }});
     }},
};

inline Landscape make_landscape(const std::string& name, std::size_t dimensions,
                                std::uint64_t seed) {
  Terrain terrain(dimensions, seed);
  return landscape_makers.at(name)(terrain);
}

}  // namespace tourney::optimiser
