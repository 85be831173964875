// The terms of the regression. Strength is a weighted sum of them.
#pragma once

#include <numeric>
#include <span>

#include "optimiser/space.hpp"

namespace tourney::optimiser {

// Where the recent trials were. The finer terms are placed there.
struct Frame {
  Point centre;
  std::vector<double> width;   // by dimension: how far the trials were from the centre
  std::vector<double> effect;  // by dimension: how much strength changes over that width
  std::vector<double> drop;  // by dimension: the mean fall to both sides, without the model's doubt
  std::vector<Point> knots;  // some of the trials' points

  double total_effect() const { return std::accumulate(effect.begin(), effect.end(), 0.0); }
};

enum class TermKind : std::uint8_t {
  bowl,    // one curvature for all dimensions, with its top at the start
  slope,   // linear in one dimension, or one level of a choice
  curve,   // quadratic in one dimension
  cross,   // the product of two dimensions
  skew,    // cubic in one dimension
  bend,    // quadratic beyond a point of one dimension
  step,    // a smooth step in one dimension, for cliffs and ripples
  radial,  // depends on the distance from the centre, for shapes that level off
  tilt,    // a slope that fades with that distance, for shapes skewed in any direction
  bump,    // a Gaussian around a knot, for anything else
};
inline constexpr std::size_t term_kinds = 10;

struct Term {
  TermKind kind;
  // Terms of a group share a prior variance. A group has the same number in every frame.
  std::size_t group;
  double variance;  // the prior variance of its weight, before the factors of its kind and group
  double least_variance = 0;
};

class Basis {
 public:
  Basis(const Dimensions& dimensions, Frame frame);

  const Frame& frame() const { return frame_; }
  const std::vector<Term>& terms() const { return terms_; }
  // Writes each term's value at the point.
  void evaluate(const Point& point, std::span<double> values) const;
  // The square of the distance from the centre. It is about 1 for the recent trials.
  double remoteness(const Point& point) const { return distance_squared(point, frame_.centre); }

 private:
  void add_terms_of(std::size_t dimension);
  void add_crosses();
  void add_radial_terms();
  void add_group(TermKind kind, std::size_t count, double variance);
  double* evaluate_along(std::size_t dimension, double value, double* out) const;
  double distance_squared(const Point& one, const Point& other) const;
  bool has_shape(std::size_t dimension) const;

  const Dimensions* dimensions_;
  Frame frame_;
  // Distances from the centre, in widths, on each side.
  std::vector<double> bends_;
  std::vector<double> step_edges_;
  std::vector<std::size_t> crossed_;  // the dimensions that have cross terms
  std::vector<double> metric_;        // by dimension: its weight in a distance
  std::vector<Term> terms_;
};

}  // namespace tourney::optimiser
