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
// Of scores only the better ones count, so that the frame closes in where noise is small.
std::vector<Point> recent_points(const Problem& problem, const std::vector<Block>& blocks) {
  std::vector<Point> points;
  for (std::size_t age = 1;
       age <= blocks.size() && (age <= 3 || points.size() < (problem.is_share ? 48 : 20)); ++age) {
    Block block = blocks[blocks.size() - age];
    if (!problem.is_share) {
      std::stable_sort(block.begin(), block.end(),
                       [](const Result& a, const Result& b) { return a.value > b.value; });
      block.resize(std::ceil(block.size() * 0.5));
    }
    for (const Result& result : block) {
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
  bool has_beaten_start = false;
  std::size_t fits = 0;

  double width_of(std::size_t i, const std::vector<Point>& recent) const {
    const Dimension& dimension = problem.dimensions[i];
    if (!dimension.is_ordered) return 1;
    std::vector<double> distances;
    distances.reserve(recent.size());
    for (const Point& point : recent) {
      if (point[i] != best[i]) distances.push_back(std::abs(point[i] - best[i]));
    }
    if (distances.empty()) return model.frame().width[i];
    std::sort(distances.begin(), distances.end());
    const double least =
        std::max({narrowest_frame, level_gap(dimension), 0.65 * model.frame().width[i]});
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
  Point top_of(const Weights& weights, const std::vector<Point>& seeds, double reach,
               int sweeps) const {
    const double total =
        std::accumulate(model.frame().effect.begin(), model.frame().effect.end(), 0.0);
    const Function strength = [&](const Point& point) {
      if (faults.may_fault(point)) return -std::numeric_limits<double>::infinity();
      const double too_far = std::max(model.basis().remoteness(point) - reach, 0.0);
      return model.strength(weights, point) - 1 * total * too_far;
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
    std::vector<Point> options{best};
    for (const double part : {0.1, 0.25, 0.5, 0.75, 1.0}) {
      options.push_back(along(problem.dimensions, best, top, part));
    }
    std::erase_if(options, [&](const Point& point) { return faults.may_fault(point); });
    if (options.empty()) return best;
    const std::vector<Estimate> gains = model.gains(options, best);
    std::vector<double> safe_gains;
    for (std::size_t i = 0; i < options.size(); ++i) {
      const double caution = 0.8 * std::sqrt(model.basis().remoteness(options[i]));
      safe_gains.push_back(gains[i].mean -
                           std::min(caution, 3.0) *
                               std::hypot(gains[i].error, model.misfit(options[i])));
    }
    return options[std::max_element(safe_gains.begin(), safe_gains.end()) - safe_gains.begin()];
  }

  double reach() const {
    if (!problem.is_share) return 1;
    return !has_beaten_start ? 0.2 : 0.26;
  }

  void learn() {
    faults = FaultRegions(problem.dimensions, history.fault_counts());
    if (faults.may_fault(best)) best = faults.nearest_safe(best);
    const std::vector<Block> blocks = history.blocks(problem, faults);
    if (blocks.empty()) return;
    const std::vector<Point> recent = recent_points(problem, blocks);
    model.fit(blocks, frame_around(recent));
    ++fits;

    Random random(problem.seed, 2 * history.generations() - 1);
    contenders.clear();
    while (contenders.size() < std::min<std::size_t>(12 + best.size(), 28)) {
      contenders.push_back(top_of(model.draw(random), model.frame().knots,
                                  contenders.size() % 4 == 0 ? 100 : 2, best.size() <= 8 ? 3 : 2));
    }
    best = cautious_best(top_of(model.mean(), recent, 1, 12));
    const Point start = start_of(problem.dimensions);
    const Estimate gain = model.gains({best}, start).front();
    const double certainty = gain.error > 0 ? gain.mean / gain.error : 0;
    has_beaten_start |= certainty > 4 || faults.may_fault(start);
    if (!has_beaten_start) {
      const Point nearer =
          along(problem.dimensions, start, best, std::clamp((certainty - 0.3) / 2, 0.0, 1.0));
      if (!faults.may_fault(nearer)) best = nearer;
    }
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
      state.fits < (problem.is_share ? 2 : 3)
          ? first_trials(problem, size, state.best, random)
          : informative_trials(
                problem, size,
                {state.model, state.faults, state.best, state.reach(), state.contenders}, random);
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
          {points[at][i], unit * mean, unit * std::hypot(error, state.model.misfit(points[at]))});
      effect.matters |= std::abs(mean) > clear_effect * error || state.faults.may_fault(points[at]);
    }
    effect.at_start = effect.curve.back();
    effect.curve.pop_back();
  }
  return effects;
}

}  // namespace tourney::optimiser
