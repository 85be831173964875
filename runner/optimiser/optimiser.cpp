#include "optimiser/optimiser.hpp"

#include <limits>
#include <stdexcept>
#include <tuple>

#include "optimiser/design.hpp"
#include "optimiser/effects.hpp"
#include "optimiser/fault_trends.hpp"
#include "optimiser/framing.hpp"
#include "optimiser/history.hpp"
#include "optimiser/maximise.hpp"

namespace tourney::optimiser {
namespace {

// In standard errors. It is high because the best point was chosen from the same results.
constexpr double clear_gain = 4;

Problem checked(Problem problem) {
  if (problem.dimensions.empty() || problem.dimensions.size() > max_dimensions) {
    throw std::invalid_argument("the optimiser got no dimensions, or too many");
  }
  return problem;
}

}  // namespace

struct Optimiser::State {
  Problem problem;
  Model model{problem, first_frame(problem.dimensions)};
  History history;
  FaultRegions faults;
  FaultTrends trends;  // only for scores, since a share already counts a fault as a loss
  double fault_cost = 0;
  Point best = start_of(problem.dimensions);
  std::vector<Point> contenders{best};
  std::size_t fits = 0;
  bool has_beaten_start = false;

  double fault_loss(const Point& point) const { return fault_cost * trends.rate(point); }

  // However little the model knows about a point, it is hardly worse than all that was seen. This
  // lets the search leave a place that faults.
  double worst_gain() const {
    return trends.empty() ? -std::numeric_limits<double>::infinity() : -history.score_spread();
  }

  // Begins at the strongest of the seeds, and pays for any remoteness above `free_remoteness`.
  Point top_of(const Weights& weights, const std::vector<Point>& seeds, double free_remoteness,
               int sweeps) const {
    const double price = model.frame().total_effect();
    const double least = model.strength(weights, best) + worst_gain();
    const Function strength = [&](const Point& point) {
      if (faults.may_fault(point)) return -std::numeric_limits<double>::infinity();
      const double too_far = std::max(model.basis().remoteness(point) - free_remoteness, 0.0);
      return std::max(model.strength(weights, point) - price * too_far, least) - fault_loss(point);
    };
    const Point* from = &best;
    double most = strength(best);
    for (const Point& seed : seeds) {
      const double value = strength(seed);
      if (value > most) std::tie(from, most) = std::pair(&seed, value);
    }
    return maximise(strength, problem.dimensions, *from, model.frame().width, sweeps);
  }

  // The tops of landscapes drawn from the model. Some of them may lie far away.
  void draw_contenders() {
    Random random(problem.seed, 2 * history.generations() - 1);
    contenders.resize(std::min<std::size_t>(12 + best.size(), 28));
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      contenders[i] = top_of(model.draw(random), model.frame().knots, i % 4 == 0 ? 100 : 2,
                             best.size() <= 8 ? 3 : 2);
    }
  }

  // A longer step needs stronger evidence.
  void step_towards(const Point& top) {
    std::vector<Point> options;
    for (const double part : {0.1, 0.25, 0.5, 0.75, 1.0}) {
      options.push_back(along(problem.dimensions, best, top, part));
    }
    const std::vector<Estimate> gains = model.gains(options, best);
    double most = -fault_loss(best);
    for (std::size_t i = 0; i < options.size(); ++i) {
      const double caution = std::min(0.8 * std::sqrt(model.basis().remoteness(options[i])), 3.0);
      const double doubt = caution * std::hypot(gains[i].error, model.misfit(options[i]));
      const double gain = std::max(gains[i].mean - doubt, worst_gain()) - fault_loss(options[i]);
      if (gain > most && !faults.may_fault(options[i]))
        std::tie(best, most) = std::pair(options[i], gain);
    }
  }

  // Without this, noise would lead away from a good start onto flat ground.
  void stay_near_start_unless_beaten() {
    const Point start = start_of(problem.dimensions);
    Estimate gain = model.gains({best}, start).front();
    gain.mean += fault_loss(start) - fault_loss(best);
    const double certainty = gain.error > 0 ? gain.mean / gain.error : 0;
    has_beaten_start |= certainty > clear_gain || faults.may_fault(start) ||
                        fault_loss(start) - fault_loss(best) > history.score_spread();
    if (has_beaten_start) return;
    const double part = std::clamp((certainty - 0.3) / 2, 0.0, 1.0);
    const Point nearer = along(problem.dimensions, start, best, part);
    if (!faults.may_fault(nearer)) best = nearer;
  }

  void learn_faults() {
    std::vector<FaultCount> counts = history.fault_counts(problem);
    faults = FaultRegions(problem.dimensions, counts);
    if (problem.is_share) return;
    std::erase_if(counts,
                  [&](const FaultCount& count) { return faults.mostly_faults(count.point); });
    trends = FaultTrends(problem.dimensions, counts);
    fault_cost = history.fault_cost(problem);
  }

  void learn() {
    learn_faults();
    if (faults.may_fault(best)) best = faults.nearest_safe(best);
    const std::vector<Block> blocks = history.blocks(problem, faults);
    if (blocks.empty()) return;
    const std::vector<Point> recent = recent_points(problem, blocks);
    model.fit(blocks, next_frame(problem, model, best, recent));
    ++fits;
    draw_contenders();
    step_towards(top_of(model.mean(), recent, 1, 12));
    stay_near_start_unless_beaten();
  }

  // Games are too noisy to show soon enough that the model is wrong far away.
  double reach() const {
    if (!problem.is_share) return 1;
    return has_beaten_start ? 0.26 : 0.2;
  }
};

Optimiser::Optimiser(Problem problem) : state_(new State{checked(std::move(problem))}) {}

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
  // Only distant trials can show whether the faults depend on the parameters.
  if (!problem.is_share && state.history.has_occasional_faults(state.faults))
    spread_some(problem, trials, random);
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
  return effects_around(state.best, state.problem, state.history, state.faults, state.trends);
}

}  // namespace tourney::optimiser
