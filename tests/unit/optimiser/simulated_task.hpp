// Plays trials on a made-up landscape by drawing their results.
#pragma once

#include "tests/unit/optimiser/landscapes.hpp"

namespace tourney::optimiser {

enum class Mode : std::uint8_t {
  self_play,  // a case is two games without draws
  opponents,  // the same, against an opponent as strong as the start
  solo,       // a case is one run, which scores a point for each Elo
};

struct SimulatedTask {
  Landscape landscape;
  Mode mode = Mode::self_play;
  std::uint64_t seed = 1;
  double score_noise = 0.5;  // the standard deviation of a solo run on a given case
  Random random{seed, 1002};

  Problem problem() const {
    return {.dimensions = landscape.dimensions,
            .is_self_play = mode == Mode::self_play,
            .is_share = mode != Mode::solo,
            .seed = seed};
  }

  double loss(const Point& point) const {
    return landscape.crashes(point) ? 2000 : landscape.loss(point);
  }

  double share(const Point& point, const Point& rival, std::uint64_t games) {
    const double chance = 1 / (1 + std::pow(10, (loss(point) - loss(rival)) / 400));
    const auto count = static_cast<double>(games);
    if (games > 2000) {
      const double error = std::sqrt(chance * (1 - chance) / count);
      return std::clamp(chance + error * random.normal(), 0.0, 1.0);
    }
    double wins = 0;
    for (std::uint64_t game = 0; game < games; ++game) wins += random.uniform() < chance ? 1 : 0;
    return wins / count;
  }

  // Cases differ far more than parameters do, and some stretch the differences.
  double score(const Point& point, std::uint64_t case_index) {
    Random of_case(seed + 1'000'000, case_index);
    const double level = 10'000 + 1000 * of_case.normal();
    const double stretch = std::exp(0.3 * of_case.normal());
    return level - stretch * loss(point) + score_noise * random.normal();
  }

  Outcome play(const Trial& trial) {
    Outcome outcome;
    if (landscape.crashes(trial.point)) outcome.faults = trial.cases;
    if (trial.rival && landscape.crashes(*trial.rival)) outcome.rival_faults = trial.cases;
    if (mode != Mode::solo) {
      const Point rival = trial.rival.value_or(start_of(landscape.dimensions));
      outcome.mean = share(trial.point, rival, 2 * trial.cases);
      outcome.variance = outcome.mean * (1 - outcome.mean) / 2;
    } else if (outcome.faults == 0) {
      for (std::uint64_t i = 0; i < trial.cases; ++i) {
        outcome.mean += score(trial.point, trial.first_case + i) / static_cast<double>(trial.cases);
      }
    }
    return outcome;
  }

  std::vector<Outcome> play(const std::vector<Trial>& trials) {
    std::vector<Outcome> outcomes;
    outcomes.reserve(trials.size());
    for (const Trial& trial : trials) outcomes.push_back(play(trial));
    return outcomes;
  }

  // Gives the Elo that is still missing.
  double tune(Optimiser& optimiser, std::uint64_t cases) {
    for (std::vector<Trial> trials; !(trials = optimiser.next_generation(cases)).empty();) {
      optimiser.observe(trials, play(trials));
      for (const Trial& trial : trials) cases -= trial.cases;
    }
    return loss(optimiser.best());
  }

  double tune(std::uint64_t cases) {
    Optimiser optimiser(problem());
    return tune(optimiser, cases);
  }
};

}  // namespace tourney::optimiser
