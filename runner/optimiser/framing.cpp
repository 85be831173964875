#include "optimiser/framing.hpp"

namespace tourney::optimiser {
namespace {

constexpr double narrowest_frame = 1e-4;

// About two thirds of the recent points lie within it. It shrinks only slowly.
double width_of(const Problem& problem, std::size_t i, double last_width, const Point& centre,
                const std::vector<Point>& recent) {
  const Dimension& dimension = problem.dimensions[i];
  if (!dimension.is_ordered) return 1;
  std::vector<double> distances;
  for (const Point& point : recent) {
    if (point[i] != centre[i]) distances.push_back(std::abs(point[i] - centre[i]));
  }
  if (distances.empty()) return last_width;
  std::sort(distances.begin(), distances.end());
  return std::max({distances[distances.size() * 13 / 20], narrowest_frame, level_gap(dimension),
                   (problem.is_share ? 0.65 : 0.75) * last_width});
}

// Adds the dimension's effect and drop to a frame that has its width.
void measure(Frame& frame, const Dimension& dimension, std::size_t i, const Model& model) {
  const Point& centre = frame.centre;
  const double width = frame.width[i];
  const std::vector<double> values =
      dimension.is_ordered ? std::vector{centre[i] - width, centre[i] + width} : dimension.levels;
  std::vector<Point> around;
  around.reserve(values.size());
  for (const double value : values) around.push_back(with(centre, i, nearest(dimension, value)));
  double sum = 0;
  double squares = 0;
  for (const Estimate& gain : model.gains(around, centre)) {
    sum += gain.mean;
    squares += square(gain.mean) + square(gain.error);
  }
  const auto count = static_cast<double>(around.size());
  frame.effect.push_back(std::sqrt(squares / count));
  frame.drop.push_back(std::max(-sum / count, 0.0));
}

}  // namespace

Frame first_frame(const Dimensions& dimensions) {
  const std::size_t count = dimensions.size();
  return {start_of(dimensions), std::vector(count, 0.3),
          std::vector(count, 0.5 / static_cast<double>(count)), std::vector(count, 0.0)};
}

std::vector<Point> recent_points(const Problem& problem, const std::vector<Block>& blocks) {
  const std::size_t enough = problem.is_share ? 48 : 20;
  std::vector<Point> points;
  for (std::size_t age = 1; age <= blocks.size() && (age <= 3 || points.size() < enough); ++age) {
    Block block = blocks[blocks.size() - age];
    if (!problem.is_share) {
      std::stable_sort(block.begin(), block.end(),
                       [](const Result& a, const Result& b) { return a.value > b.value; });
      block.resize((block.size() + 1) / 2);
    }
    for (const Result& result : block) {
      points.push_back(result.trial.point);
      if (result.trial.rival) points.push_back(*result.trial.rival);
    }
  }
  return points;
}

Frame next_frame(const Problem& problem, const Model& model, const Point& centre,
                 const std::vector<Point>& recent) {
  Frame frame{centre};
  for (std::size_t i = 0; i < centre.size(); ++i) {
    frame.width.push_back(width_of(problem, i, model.frame().width[i], centre, recent));
    measure(frame, problem.dimensions[i], i, model);
  }
  // No dimension is taken to be wholly idle, or its terms could never grow again.
  const double least = 0.05 * (frame.total_effect() + 1e-6) / static_cast<double>(centre.size());
  for (double& effect : frame.effect) effect += least;
  const std::size_t knots = std::min<std::size_t>(recent.size(), centre.size() <= 8 ? 48 : 16);
  for (std::size_t i = 0; i < knots; ++i) frame.knots.push_back(recent[i * recent.size() / knots]);
  return frame;
}

}  // namespace tourney::optimiser
