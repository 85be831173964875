#include "optimiser/history.hpp"

#include "core/objective.hpp"

namespace tourney::optimiser {
namespace {

// Only a budget that keeps growing makes more. The oldest generations are then the shortest.
constexpr std::size_t most_generations = 36;

bool has_score(const Problem& problem, const Trial& trial, const Outcome& outcome) {
  return outcome.faults + (problem.is_share ? 0 : outcome.rival_faults) < trial.cases &&
         std::isfinite(outcome.mean);
}

}  // namespace

void History::add(const Problem& problem, const std::vector<Trial>& trials,
                  const std::vector<Outcome>& outcomes) {
  ++generations_;
  if (kept_.size() == most_generations) kept_.pop_front();
  kept_.emplace_back();
  ScoreRange range;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    cases_spent_ += trials[i].cases;
    next_case_ = std::max(next_case_, trials[i].first_case + trials[i].cases);
    kept_.back().push_back({trials[i], outcomes[i]});
    if (has_score(problem, trials[i], outcomes[i])) range.add(outcomes[i].mean);
  }
  if (problem.is_self_play) range.add(problem.is_share ? 0.5 : 0);
  score_spread_ = std::max(score_spread_, range.high - range.low);
  if (!has_varied_ && range.high > range.low) {
    has_varied_ = true;
    score_unit_ = (range.high - range.low) / 3;
  }
}

double History::fault_cost(const Problem& problem) const {
  if (problem.is_self_play) {
    const double lead = problem.failure_value.value_or(0);
    return lead < 0 ? -lead / score_unit_ : 10 * score_spread();
  }
  ScoreRange all;
  double sum = 0;
  double cases = 0;
  for (const std::vector<Played>& generation : kept_) {
    ScoreRange range;
    for (const auto& [trial, outcome] : generation) {
      if (has_score(problem, trial, outcome)) range.add(outcome.mean);
    }
    if (range.empty()) continue;
    all.add(range.low);
    const auto weight = static_cast<double>(generation.size() * generation.front().trial.cases);
    sum += weight * range.high;
    cases += weight;
  }
  if (cases == 0) return 0;
  const double failure =
      std::min(problem.failure_value.value_or(all.low - std::abs(all.low)), all.low);
  return (sum / cases - failure) / score_unit_;
}

std::uint64_t History::shared_faults(const Problem& problem,
                                     const std::vector<Played>& generation) {
  if (problem.is_share || problem.is_self_play) return 0;
  std::uint64_t least = generation.front().outcome.faults;
  for (const Played& played : generation) least = std::min(least, played.outcome.faults);
  return least;
}

std::vector<FaultCount> History::fault_counts(const Problem& problem) const {
  std::vector<FaultCount> counts;
  for (const std::vector<Played>& generation : kept_) {
    const std::uint64_t shared = shared_faults(problem, generation);
    for (const auto& [trial, outcome] : generation) {
      if (trial.cases <= shared) continue;
      const auto cases = static_cast<double>(trial.cases - shared);
      counts.push_back({trial.point, static_cast<double>(outcome.faults - shared), cases});
      if (trial.rival)
        counts.push_back({*trial.rival, static_cast<double>(outcome.rival_faults), cases});
    }
  }
  return counts;
}

bool History::has_occasional_faults(const FaultRegions& regions) const {
  for (std::size_t age = 1; age <= std::min<std::size_t>(kept_.size(), 6); ++age) {
    for (const auto& [trial, outcome] : kept_[kept_.size() - age]) {
      if (outcome.faults > 0 && !regions.mostly_faults(trial.point)) return true;
    }
  }
  return false;
}

std::vector<Block> History::blocks(const Problem& problem, const FaultRegions& regions) const {
  std::vector<Block> blocks;
  if (!has_varied_) return blocks;
  for (const std::vector<Played>& generation : kept_) {
    ScoreRange range;
    double case_variance = 0;
    bool has_same_faults = true;
    for (const auto& [trial, outcome] : generation) {
      if (!has_score(problem, trial, outcome)) continue;
      range.add(outcome.mean);
      case_variance = std::max(case_variance, outcome.variance / square(score_unit_));
      has_same_faults &= outcome.faults == generation.front().outcome.faults;
    }
    if (!problem.is_share && range.empty()) continue;
    Block block;
    for (const auto& [trial, outcome] : generation) {
      if (outcome.faults > 0 && regions.likely_faults(trial.point)) continue;
      if (outcome.rival_faults > 0 && trial.rival && regions.likely_faults(*trial.rival)) continue;
      if (problem.is_share) {
        block.push_back({trial, std::clamp(outcome.mean, 0.0, 1.0)});
        continue;
      }
      if (!has_score(problem, trial, outcome)) continue;
      Result result{trial, (outcome.mean - (problem.is_self_play ? 0 : range.high)) / score_unit()};
      if (!has_same_faults) {
        result.known_variance =
            case_variance * (1 / static_cast<double>(trial.cases - outcome.faults) -
                             1 / static_cast<double>(trial.cases));
      }
      block.push_back(std::move(result));
    }
    if (block.size() > (problem.is_self_play ? 0 : 1)) blocks.push_back(std::move(block));
  }
  return blocks;
}

}  // namespace tourney::optimiser
