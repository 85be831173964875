#include "optimiser/history.hpp"

#include <limits>

namespace tourney::optimiser {
namespace {

// Only a budget that keeps growing makes more. The oldest generations are then the shortest.
constexpr std::size_t most_generations = 36;

struct ScoreRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;

  void add(double score) {
    low = std::min(low, score);
    high = std::max(high, score);
  }
};

bool has_score(const Trial& trial, const Outcome& outcome) {
  return outcome.faults < trial.cases && std::isfinite(outcome.mean);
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
    if (has_score(trials[i], outcomes[i])) range.add(outcomes[i].mean);
  }
  if (problem.is_self_play) range.add(problem.is_share ? 0.5 : 0);
  if (!has_varied_ && range.high > range.low) {
    has_varied_ = true;
    score_unit_ = (range.high - range.low) / 3;
  }
}

std::vector<FaultCount> History::fault_counts() const {
  std::vector<FaultCount> counts;
  for (const std::vector<Played>& generation : kept_) {
    for (const auto& [trial, outcome] : generation) {
      const auto cases = static_cast<double>(trial.cases);
      counts.push_back({trial.point, static_cast<double>(outcome.faults), cases});
      if (trial.rival)
        counts.push_back({*trial.rival, static_cast<double>(outcome.rival_faults), cases});
    }
  }
  return counts;
}

std::vector<Block> History::blocks(const Problem& problem, const FaultRegions& regions) const {
  std::vector<Block> blocks;
  if (!has_varied_) return blocks;
  for (const std::vector<Played>& generation : kept_) {
    ScoreRange range;
    for (const auto& [trial, outcome] : generation) {
      if (has_score(trial, outcome)) range.add(outcome.mean);
    }
    if (!problem.is_share && range.low > range.high) continue;
    Block block;
    for (const auto& [trial, outcome] : generation) {
      if (outcome.faults > 0 && regions.likely_faults(trial.point)) continue;
      if (outcome.rival_faults > 0 && trial.rival && regions.likely_faults(*trial.rival)) continue;
      if (problem.is_share) {
        block.push_back({trial, std::clamp(outcome.mean, 0.0, 1.0)});
        continue;
      }
      // A case that faulted counts as the generation's worst score.
      const double faulted = static_cast<double>(outcome.faults) / static_cast<double>(trial.cases);
      const double score =
          has_score(trial, outcome) ? std::lerp(outcome.mean, range.low, faulted) : range.low;
      block.push_back({trial, (score - (problem.is_self_play ? 0 : range.high)) / score_unit()});
    }
    if (block.size() > (problem.is_self_play ? 0 : 1)) blocks.push_back(std::move(block));
  }
  return blocks;
}

}  // namespace tourney::optimiser
