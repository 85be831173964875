#include "optimiser/optimiser.hpp"

#include <limits>
#include <numeric>
#include <stdexcept>

#include "optimiser/design.hpp"
#include "optimiser/history.hpp"
#include "optimiser/search.hpp"

namespace tourney::optimiser {
namespace {

constexpr double elo_per_logit = 400 / std::numbers::ln10;
constexpr std::size_t curve_points = 21;
// In standard errors. It is high because each dimension is tested at many points.
constexpr double clear_effect = 3.5;
constexpr double narrowest_frame = 1e-4;

Frame first_frame(const Dimensions& dimensions) {
  const std::size_t count = dimensions.size();
  if (count == 0 || count > max_dimensions) throw std::invalid_argument("number of dimensions");
  return {start_of(dimensions), std::vector(count, 0.3),
          std::vector(count, 0.5 / static_cast<double>(count))};
}

// The points of the last few generations, the newest first.
std::vector<Point> recent_points(const std::vector<Block>& blocks) {
  std::vector<Point> points;
  for (std::size_t age = 1; age <= blocks.size() && (age <= 3 || points.size() < 48); ++age) {
    for (const Result& result : blocks[blocks.size() - age]) {
      points.push_back(result.trial.point);
      if (result.trial.rival) points.push_back(*result.trial.rival);
    }
  }
  return points;
}

}  // namespace

struct Optimiser::State {
  Problem problem;
  Model model{problem, first_frame(problem.dimensions)};
  History history;
  FaultRegions faults;
  Point best = start_of(problem.dimensions);
  std::vector<Point> contenders{best};

  double width_of(std::size_t i, const std::vector<Point>& recent) const {
    const Dimension& dimension = problem.dimensions[i];
    if (!dimension.is_ordered) return 1;
    std::vector<double> distances;
    distances.reserve(recent.size());
    for (const Point& point : recent) distances.push_back(std::abs(point[i] - best[i]));
    std::sort(distances.begin(), distances.end());
    const double least = dimension.levels.empty()
                             ? narrowest_frame
                             : 1 / static_cast<double>(dimension.levels.size());
    return std::max(distances[distances.size() * 0.65], least);
  }

  Frame frame_around(const std::vector<Point>& recent) const {
    const Dimensions& dimensions = problem.dimensions;
    Frame frame{best};
    for (std::size_t i = 0; i < dimensions.size(); ++i) {
      frame.width.push_back(width_of(i, recent));
      std::vector<Point> around;
      for (const double value : dimensions[i].is_ordered ? std::vector{best[i] - frame.width[i],
                                                                       best[i] + frame.width[i]}
                                                         : dimensions[i].levels) {
        around.push_back(with(best, i, nearest(dimensions[i], value)));
      }
      double sum = 0;
      for (const Estimate& gain : model.gains(around, best)) {
        sum += square(gain.mean) + square(gain.error);
      }
      frame.effect.push_back(std::sqrt(sum / static_cast<double>(around.size())));
    }
    // No dimension is taken to be wholly idle, or its terms could never grow again.
    const double total = std::accumulate(frame.effect.begin(), frame.effect.end(), 1e-6);
    for (double& effect : frame.effect) effect += 0.05 * total / static_cast<double>(best.size());
    const std::size_t knots = std::min<std::size_t>(recent.size(), best.size() <= 8 ? 48 : 16);
    for (std::size_t i = 0; i < knots; ++i)
      frame.knots.push_back(recent[i * recent.size() / knots]);
    return frame;
  }

  // Begins at the strongest of the seeds.
  Point top_of(const Weights& weights, const std::vector<Point>& seeds, int sweeps) const {
    const Function strength = [&](const Point& point) {
      return faults.may_fault(point) ? -std::numeric_limits<double>::infinity()
                                     : model.strength(weights, point);
    };
    const Point* from = &best;
    double most = strength(best);
    for (const Point& seed : seeds) {
      const double value = strength(seed);
      if (value > most) std::tie(from, most) = std::pair(&seed, value);
    }
    return maximise(strength, problem.dimensions, *from, model.frame().width, sweeps);
  }

  // The model's top can be far from any trial. Then a point on the way to it is a safer choice.
  Point cautious_best(const Point& top) const {
    Point middle = top;
    for (std::size_t i = 0; i < middle.size(); ++i) {
      if (!problem.dimensions[i].is_ordered) continue;
      double sum = 0;
      for (const Point& contender : contenders) sum += contender[i];
      middle[i] = nearest(problem.dimensions[i], sum / static_cast<double>(contenders.size()));
    }
    std::vector<Point> options{best};
    for (const double part : {0.1, 0.25, 0.5, 0.75, 1.0}) {
      options.push_back(along(problem.dimensions, best, top, part));
      if (1) options.push_back(along(problem.dimensions, best, middle, part));
    }
    std::erase_if(options, [&](const Point& point) { return faults.may_fault(point); });
    if (options.empty()) return best;
    const std::vector<Estimate> gains = model.gains(options, best);
    const auto safest = std::max_element(gains.begin(), gains.end(), [](auto a, auto b) {
      return a.mean - 0.4 * a.error < b.mean - 0.4 * b.error;
    });
    return options[safest - gains.begin()];
  }

  void learn() {
    faults = FaultRegions(problem.dimensions, history.fault_counts());
    const std::vector<Block> blocks = history.blocks(problem, faults);
    if (blocks.empty()) return;
    const std::vector<Point> recent = recent_points(blocks);
    model.fit(blocks, frame_around(recent));

    Random random(problem.seed, 2 * history.generations() - 1);
    contenders.clear();
    while (contenders.size() < std::min<std::size_t>(12 + best.size(), 28)) {
      contenders.push_back(
          top_of(model.draw(random), model.frame().knots, best.size() <= 8 ? 3 : 2));
    }
    best = cautious_best(top_of(model.mean(), recent, 12));
  }
};

Optimiser::Optimiser(Problem problem) : state_(new State{std::move(problem)}) {}

Optimiser::~Optimiser() = default;

std::vector<Trial> Optimiser::next_generation(std::uint64_t cases_left) const {
  const State& state = *state_;
  const Problem& problem = state.problem;
  const GenerationSize size = generation_size(problem, state.history.cases_spent(), cases_left);
  if (size.trials == 0) return {};
  Random random(problem.seed, 2 * state.history.generations());
  std::vector<Trial> trials =
      state.history.generations() < 2
          ? first_trials(problem, size, random)
          : informative_trials(problem, size,
                               {state.model, state.faults, state.best, state.contenders}, random);
  std::uint64_t next_case = state.history.next_case();
  for (Trial& trial : trials) {
    trial.first_case = next_case;
    // In self-play a trial's two points already share their luck.
    if (problem.is_self_play) next_case += trial.cases;
  }
  return trials;
}

void Optimiser::observe(const std::vector<Trial>& trials, const std::vector<Outcome>& outcomes) {
  if (trials.size() != outcomes.size()) throw std::invalid_argument("one outcome for each trial");
  if (trials.empty()) return;
  state_->history.add(state_->problem, trials, outcomes);
  state_->learn();
}

Point Optimiser::best() const { return state_->best; }

std::vector<Effect> Optimiser::effects() const {
  const State& state = *state_;
  const double unit = state.problem.is_share ? elo_per_logit : state.history.score_unit();
  std::vector<Effect> effects(state.best.size());
  for (std::size_t i = 0; i < effects.size(); ++i) {
    const Dimension& dimension = state.problem.dimensions[i];
    std::vector<Point> points;
    for (const double value : grid(dimension, curve_points)) {
      points.push_back(with(state.best, i, value));
    }
    points.push_back(with(state.best, i, nearest(dimension, dimension.start)));
    const std::vector<Estimate> gains = state.model.gains(points, state.best);
    Effect& effect = effects[i];
    for (std::size_t at = 0; at < points.size(); ++at) {
      const auto [mean, error] = gains[at];
      effect.curve.push_back(
          {points[at][i], unit * mean, unit * std::hypot(error, state.model.misfit(mean))});
      effect.matters |= std::abs(mean) > clear_effect * error || state.faults.may_fault(points[at]);
    }
    effect.at_start = effect.curve.back();
    effect.curve.pop_back();
  }
  return effects;
}

}  // namespace tourney::optimiser
