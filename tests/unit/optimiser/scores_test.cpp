// Faults that happen only sometimes, and the effects that are reported, on plain score functions.
#include <gtest/gtest.h>

#include "tests/unit/optimiser/simulated_task.hpp"

namespace tourney::optimiser {
namespace {

using ScoreFunction = std::function<double(const Point&)>;

struct ScoreTask {
  Point start;
  ScoreFunction score;
  ScoreFunction fault_rate = [](const Point&) { return 0.0; };
  bool faults_by_case = true;  // or else each run has its own luck
  std::optional<double> failure_value = 0;
  bool is_self_play = false;

  Outcome play(const Trial& trial, std::uint64_t seed, Random& random) const {
    Outcome outcome{score(trial.point) - (trial.rival ? score(*trial.rival) : 0)};
    for (std::uint64_t i = 0; i < trial.cases; ++i) {
      Random of_case(seed + 1000, trial.first_case + i);
      const double luck = (faults_by_case ? of_case : random).uniform();
      outcome.faults += luck < fault_rate(trial.point) ? 1 : 0;
      outcome.rival_faults += trial.rival && luck < fault_rate(*trial.rival) ? 1 : 0;
    }
    if (std::max(outcome.faults, outcome.rival_faults) == trial.cases) outcome.mean = 0;
    return outcome;
  }

  std::unique_ptr<Optimiser> tuned(std::uint64_t cases, std::uint64_t seed) const {
    Problem problem{.is_self_play = is_self_play,
                    .is_share = false,
                    .seed = seed,
                    .failure_value = failure_value};
    for (const double value : start) problem.dimensions.push_back({.start = value});
    auto optimiser = std::make_unique<Optimiser>(problem);
    Random random(seed, 1003);
    for (std::vector<Trial> trials; !(trials = optimiser->next_generation(cases)).empty();) {
      std::vector<Outcome> outcomes;
      for (const Trial& trial : trials) {
        outcomes.push_back(play(trial, seed, random));
        cases -= trial.cases;
      }
      optimiser->observe(trials, outcomes);
    }
    return optimiser;
  }
};

ScoreTask rising_faults() {
  return {{0.2},
          [](const Point& point) { return 1000 + 100 * point[0]; },
          [](const Point& point) { return 0.6 * (point[0] - 0.5); }};
}

// The third dimension is idle.
ScoreTask score_bowl() {
  return {{0.5, 0.5, 0.5}, [](const Point& point) {
            return 1000 - 1000 * square(point[0] - 0.8) - 1000 * square(point[1] - 0.3);
          }};
}

void expect_best_near_half(const ScoreTask& task, std::uint64_t cases) {
  double sum = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) sum += task.tuned(cases, seed)->best()[0];
  EXPECT_LT(sum / 4, 0.56) << cases;
  EXPECT_GT(sum / 4, 0.35) << cases;
}

TEST(OccasionalFaults, CostTheirFailureValue) {
  ScoreTask task = rising_faults();
  for (const bool by_case : {true, false}) {
    task.faults_by_case = by_case;
    expect_best_near_half(task, 480);
    expect_best_near_half(task, 2400);
  }
}

TEST(OccasionalFaults, CostMuchWhereLowerScoresWinAndInSelfPlay) {
  ScoreTask task = rising_faults();
  task.failure_value.reset();
  task.score = [](const Point& point) { return -1000 + 100 * point[0]; };
  expect_best_near_half(task, 480);
  task.is_self_play = true;
  expect_best_near_half(task, 480);
}

TEST(OccasionalFaults, DoNotMisleadIfAllPointsHaveThem) {
  ScoreTask task = score_bowl();
  task.fault_rate = [](const Point&) { return 0.05; };
  for (const bool by_case : {true, false}) {
    task.faults_by_case = by_case;
    for (std::uint64_t seed = 1; seed <= 2; ++seed)
      EXPECT_GT(task.score(task.tuned(480, seed)->best()), 998);
  }
}

TEST(Effects, FollowABowlOverTheWholeRange) {
  const std::vector<Effect> effects = score_bowl().tuned(400, 1)->effects();
  EXPECT_NEAR(effects[0].at_start.change, -90, 3);
  EXPECT_NEAR(effects[1].at_start.change, -40, 3);
  for (const Effect::Step& step : effects[1].curve) {
    EXPECT_NEAR(step.change, -1000 * square(step.at - 0.3), 15);
    EXPECT_LT(step.error, 5 + std::abs(step.change) / 10);
  }
  EXPECT_TRUE(effects[0].matters);
  EXPECT_TRUE(effects[1].matters);
  EXPECT_FALSE(effects[2].matters);
}

TEST(Effects, StayOnTheScaleOfTheScoresWithTwoPeaks) {
  const ScoreTask task{{0.25}, [](const Point& point) {
                         return 100 * std::exp(-square(point[0] - 0.25) / 0.02) +
                                300 * std::exp(-square(point[0] - 0.85) / 0.005);
                       }};
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const auto optimiser = task.tuned(400, seed);
    const Effect effect = optimiser->effects()[0];
    EXPECT_TRUE(effect.matters);
    EXPECT_NEAR(effect.at_start.change, task.score(task.start) - task.score(optimiser->best()), 25);
    for (const Effect::Step& step : effect.curve) {
      EXPECT_LT(std::abs(step.change), 400);
      EXPECT_LT(step.error, 200);
    }
  }
}

TEST(Effects, CountAStartThatFaultsAtTheFailureValue) {
  const ScoreTask task{{0.9},
                       [](const Point& point) { return 1000 * point[0]; },
                       [](const Point& point) { return point[0] > 0.7 ? 1.0 : 0.0; }};
  const Effect effect = task.tuned(400, 1)->effects()[0];
  EXPECT_TRUE(effect.matters);
  EXPECT_NEAR(effect.at_start.change, -700, 70);
}

TEST(Effects, StayOnTheScaleOfTheGamesIfMostAreLost) {
  SimulatedTask task{make_landscape("too-wide", 2, 1), Mode::opponents};
  Optimiser optimiser(task.problem());
  task.tune(optimiser, 5000);
  for (const Effect& effect : optimiser.effects()) {
    EXPECT_TRUE(effect.matters);
    for (const Effect::Step& step : effect.curve) {
      EXPECT_LT(std::abs(step.change), 1200);
      EXPECT_LT(step.error, 1200);
    }
  }
}

}  // namespace
}  // namespace tourney::optimiser
