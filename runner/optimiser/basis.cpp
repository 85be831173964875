#include "optimiser/basis.hpp"

#include <array>

namespace tourney::optimiser {
namespace {

constexpr std::size_t most_crossed = 16;
constexpr std::array<double, 3> radial_sharpness{0.3, 1.2, 5};

// A smooth shape looks less skewed from closer up.
double skew_variance(const Frame& frame, std::size_t dimension) {
  return square(frame.effect[dimension] * std::max(frame.width[dimension] / 0.2, 0.3));
}

}  // namespace

Basis::Basis(const Dimensions& dimensions, Frame frame)
    : dimensions_(&dimensions), frame_(std::move(frame)) {
  // A fit costs the cube of the number of terms, so many dimensions get fewer each.
  if (dimensions.size() <= 8) {
    bends_ = {0, 0.7};
    step_edges_ = {0, 0.25, 0.5, 0.8, 1.15, 1.6, 2.4};
  } else if (dimensions.size() <= 32) {
    bends_ = {0};
    step_edges_ = {0.2, 0.6, 1.1, 1.8};
  } else {
    step_edges_ = {0.5, 1.5};
  }
  add_group(TermKind::bowl, 1, 1);
  for (std::size_t i = 0; i < dimensions.size(); ++i) add_terms_of(i);
  add_crosses();
  add_radial_terms();
}

bool Basis::has_shape(std::size_t dimension) const {
  const std::size_t levels = (*dimensions_)[dimension].levels.size();
  return (*dimensions_)[dimension].is_ordered && (levels == 0 || levels > 2);
}

void Basis::add_group(TermKind kind, std::size_t count, double variance) {
  const std::size_t group = terms_.empty() ? 0 : terms_.back().group + 1;
  terms_.insert(terms_.end(), count, {kind, group, variance});
}

void Basis::add_terms_of(std::size_t dimension) {
  if (!has_shape(dimension)) {
    add_group(TermKind::slope, (*dimensions_)[dimension].levels.size(), 0.1);
    return;
  }
  const double variance = square(frame_.effect[dimension]);
  // If a range is far too wide, most games are lost whatever the curvature is. They cannot show
  // how large it is, but the frame can.
  const double width = frame_.width[dimension];
  const double curvature = 0.7 * frame_.drop[dimension] / square(width);
  const double moved = frame_.centre[dimension] - (*dimensions_)[dimension].start;
  add_group(TermKind::slope, 1, 1);
  terms_.back().least_variance = square(curvature) * (square(width) + square(2 * moved));
  add_group(TermKind::curve, 1, 1);
  terms_.back().least_variance = square(curvature);
  add_group(TermKind::skew, 1, skew_variance(frame_, dimension));
  add_group(TermKind::bend, 2 * bends_.size(), variance);
  // Each step has its own group, since a cliff is one large step among many that are zero.
  for (std::size_t i = 2; i < 2 * step_edges_.size(); ++i) add_group(TermKind::step, 1, variance);
}

void Basis::add_crosses() {
  for (std::size_t i = 0; i < dimensions_->size(); ++i) {
    if ((*dimensions_)[i].is_ordered || (*dimensions_)[i].levels.size() == 2) crossed_.push_back(i);
  }
  const auto curvature = [&](std::size_t i) { return frame_.effect[i] / square(frame_.width[i]); };
  std::stable_sort(crossed_.begin(), crossed_.end(),
                   [&](std::size_t a, std::size_t b) { return curvature(a) > curvature(b); });
  crossed_.resize(std::min(crossed_.size(), most_crossed));
  const std::size_t group = terms_.back().group + 1;
  for (std::size_t a = 0; a < crossed_.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double variance = curvature(crossed_[a]) * curvature(crossed_[b]);
      terms_.push_back({TermKind::cross, group, variance / static_cast<double>(crossed_.size())});
    }
  }
}

void Basis::add_radial_terms() {
  const double total = frame_.total_effect();
  for (std::size_t i = 0; i < dimensions_->size(); ++i) {
    metric_.push_back(frame_.effect[i] / total / square(frame_.width[i]));
  }
  add_group(TermKind::radial, radial_sharpness.size(), square(total));
  const std::size_t group = terms_.back().group + 1;
  for (std::size_t i = 0; i < dimensions_->size(); ++i) {
    if (has_shape(i)) terms_.push_back({TermKind::tilt, group, skew_variance(frame_, i)});
  }
  add_group(TermKind::bump, frame_.knots.size(), square(total));
}

double Basis::distance_squared(const Point& one, const Point& other) const {
  double sum = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    const double gap = one[i] - other[i];
    sum += metric_[i] * ((*dimensions_)[i].is_ordered || gap == 0 ? square(gap) : 1);
  }
  return sum;
}

double* Basis::evaluate_along(std::size_t dimension, double value, double* out) const {
  const Dimension& range = (*dimensions_)[dimension];
  if (!has_shape(dimension)) {
    for (const double level : range.levels) *out++ = level == value ? 1 : 0;
    return out;
  }
  *out++ = value - range.start;
  *out++ = square(value - range.start);
  const double offset = (value - frame_.centre[dimension]) / frame_.width[dimension];
  *out++ = offset * square(offset) / std::sqrt(1 + square(offset / 3));
  for (const double bend : bends_) {
    *out++ = square(std::max(offset - bend, 0.0));
    *out++ = square(std::max(-offset - bend, 0.0));
  }
  for (std::size_t i = 1; i < step_edges_.size(); ++i) {
    const double part = std::clamp(
        (std::abs(offset) - step_edges_[i - 1]) / (step_edges_[i] - step_edges_[i - 1]), 0.0, 1.0);
    const double height = square(part) * (3 - 2 * part);
    *out++ = offset > 0 ? height : 0;
    *out++ = offset > 0 ? 0 : height;
  }
  return out;
}

void Basis::evaluate(const Point& point, std::span<double> values) const {
  const Dimensions& dimensions = *dimensions_;
  double* out = values.data() + 1;
  values[0] = 0;
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (has_shape(i)) values[0] -= square(point[i] - dimensions[i].start);
    out = evaluate_along(i, point[i], out);
  }
  std::array<double, most_crossed> moved{};
  for (std::size_t a = 0; a < crossed_.size(); ++a) {
    moved[a] = point[crossed_[a]] - dimensions[crossed_[a]].start;
    for (std::size_t b = 0; b < a; ++b) *out++ = moved[a] * moved[b];
  }
  const double distance = distance_squared(point, frame_.centre);
  for (const double sharpness : radial_sharpness) *out++ = std::exp(-sharpness * distance);
  const double fade = 1 / (1 + 0.5 * distance);
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (has_shape(i)) *out++ = fade * (point[i] - frame_.centre[i]) / frame_.width[i];
  }
  for (const Point& knot : frame_.knots) {
    *out++ = std::exp(-std::min(1.5 * distance_squared(point, knot), 40.0));
  }
}

}  // namespace tourney::optimiser
