// Chooses which parameter values to try, and estimates the best ones from noisy results. It plays
// nothing itself. All its answers depend only on its `Problem` and on what it has observed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace tourney::optimiser {

inline constexpr std::size_t max_dimensions = 64;

// One parameter, mapped to the range 0 to 1.
struct Dimension {
  std::vector<double> levels;  // the values that it can take, rising; empty if it can take any
  bool is_ordered = true;      // false for choices, where no level is nearer to one than another
  double start = 0.5;
};

// A value for each dimension. Where a dimension has levels, it is one of them.
using Point = std::vector<double>;

struct Problem {
  std::vector<Dimension> dimensions;
  // If set, each trial plays two points against each other.
  bool is_self_play = false;
  // If set, a case's value is a share of the points, 0 to 1. Otherwise it is a score on any scale.
  bool is_share = true;
  // Set if each new point is costly, since it needs a build. Then there are few and long trials.
  bool has_costly_points = false;
  std::uint64_t seed = 0;
  // With scores, the value of a case that faults. It never counts as more than the lowest value
  // seen. If empty, the values are negated costs, and a fault has twice the lowest one. In
  // self-play it is a lead, and unless it is below 0 a fault is far worse than any lead seen.
  std::optional<double> failure_value;
};

// A point to play on the cases first_case <= c < first_case + cases. Trials that have the same
// cases meet the same luck.
struct Trial {
  Point point;
  std::optional<Point> rival;  // in self-play
  std::uint64_t first_case = 0;
  std::uint64_t cases = 0;
};

// What a trial's cases gave to `point`. Higher is better.
struct Outcome {
  // Of the cases' values. A share counts a fault as a loss. A score leaves such a case out.
  double mean = 0;
  double variance = 0;
  // The cases in which the player crashed, broke a rule or a limit, or did not build.
  std::uint64_t faults = 0;
  std::uint64_t rival_faults = 0;
};

// How strength changes along one dimension, with the others at their best values.
struct Effect {
  struct Step {
    double at = 0;
    double change = 0;  // from the best point: in Elo for shares, and otherwise in score
    double error = 0;   // the standard error of `change`
  };
  std::vector<Step> curve;  // over the whole range
  Step at_start;            // what it costs to put only this dimension back to its start
  bool matters = false;     // some change of the curve is far larger than its error
};

class Optimiser {
 public:
  explicit Optimiser(Problem problem);
  ~Optimiser();

  // The trials to play next, which may be played in parallel. `cases_left` is the budget that is
  // left, summed over trials, and they never take more. Empty if it is too small for any.
  std::vector<Trial> next_generation(std::uint64_t cases_left) const;
  // To resume, give a new Optimiser the same generations again.
  void observe(const std::vector<Trial>& trials, const std::vector<Outcome>& outcomes);

  // The start, until results say otherwise.
  Point best() const;
  std::vector<Effect> effects() const;  // by dimension

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tourney::optimiser
