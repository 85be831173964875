// The optimiser on made-up landscapes, whose start is 60 Elo below the top unless they say
// otherwise.
#include <gtest/gtest.h>

#include <algorithm>

#include "optimiser/design.hpp"
#include "tests/unit/optimiser/simulated_task.hpp"

namespace tourney::optimiser {
namespace {

SimulatedTask task_of(const std::string& landscape, std::size_t dimensions, Mode mode) {
  return {make_landscape(landscape, dimensions, 1), mode};
}

// One run is noisy, and another compiler or Eigen may lead it along another path.
double median_over_seeds(const SimulatedTask& task,
                         const std::function<double(SimulatedTask&)>& measure) {
  std::vector<double> results;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    SimulatedTask seeded{task.landscape, task.mode, seed};
    results.push_back(measure(seeded));
  }
  std::sort(results.begin(), results.end());
  return results[results.size() / 2];
}

double median_loss(const SimulatedTask& task, std::uint64_t cases) {
  return median_over_seeds(task, [&](SimulatedTask& seeded) { return seeded.tune(cases); });
}

// Plays the whole budget, with a change to each outcome.
void tune_with(Optimiser& optimiser, SimulatedTask& task, std::uint64_t cases,
               const std::function<void(const Trial&, Outcome&)>& change) {
  for (std::vector<Trial> trials; !(trials = optimiser.next_generation(cases)).empty();) {
    std::vector<Outcome> outcomes = task.play(trials);
    for (std::size_t i = 0; i < trials.size(); ++i) {
      ASSERT_LE(trials[i].cases, cases);
      cases -= trials[i].cases;
      change(trials[i], outcomes[i]);
    }
    optimiser.observe(trials, outcomes);
  }
}

TEST(Optimiser, GainsMostOfTheMissingEloInEveryMode) {
  EXPECT_LT(median_loss(task_of("skewed", 3, Mode::self_play), 10'000), 4);
  EXPECT_LT(median_loss(task_of("rotated", 3, Mode::opponents), 10'000), 4);
  EXPECT_LT(task_of("kinked", 3, Mode::solo).tune(150), 2);
}

TEST(Optimiser, NarrowsItsTrialsSoThatAHugeBudgetRemovesTheBiasOfASkewedShape) {
  EXPECT_LT(task_of("lopsided", 2, Mode::self_play).tune(50'000'000), 0.1);
}

TEST(Optimiser, DoesNotWanderOffWithFarTooFewGames) {
  EXPECT_LT(task_of("quadratic", 16, Mode::self_play).tune(80), 80);
}

TEST(Optimiser, StopsBeforeACliffAndReachesACorner) {
  EXPECT_LT(task_of("cliff", 2, Mode::self_play).tune(10'000), 5);
  EXPECT_LT(task_of("corner", 2, Mode::self_play).tune(10'000), 2);
}

TEST(Optimiser, TriesOnlyLevelsAndFindsTheBestOne) {
  for (const std::string landscape : {"integer", "choices"}) {
    SimulatedTask task = task_of(landscape, 2, Mode::self_play);
    const std::vector<double>& levels = task.landscape.dimensions[0].levels;
    Optimiser optimiser(task.problem());
    tune_with(optimiser, task, 30'000, [&](const Trial& trial, Outcome&) {
      for (const Point& point : {trial.point, *trial.rival}) {
        EXPECT_EQ(std::count(levels.begin(), levels.end(), point[0]), 1);
        EXPECT_TRUE(point[1] >= 0 && point[1] <= 1);
      }
    });
    EXPECT_LT(task.loss(optimiser.best()), 1) << landscape;
  }
}

TEST(Optimiser, StaysOutOfARegionThatFaultsBesideTheTop) {
  EXPECT_LT(task_of("crashing", 2, Mode::self_play).tune(10'000), 4);
  EXPECT_LT(task_of("crashing", 2, Mode::solo).tune(150), 1);
}

TEST(Optimiser, LeavesAStartThatFaults) {
  for (const Mode mode : {Mode::self_play, Mode::solo}) {
    SimulatedTask task = task_of("quadratic", 2, mode);
    task.landscape.crashes = [](const Point& point) { return std::abs(point[0] - 0.5) < 0.4; };
    Optimiser optimiser(task.problem());
    task.tune(optimiser, 200);
    EXPECT_FALSE(task.landscape.crashes(optimiser.best()));
  }
}

TEST(Optimiser, IsNotMisledByFaultsThatHaveNothingToDoWithTheParameters) {
  SimulatedTask task = task_of("quadratic", 2, Mode::opponents);
  Optimiser optimiser(task.problem());
  tune_with(optimiser, task, 10'000, [&](const Trial& trial, Outcome& outcome) {
    for (std::uint64_t i = 0; i < trial.cases; ++i) outcome.faults += task.random.uniform() < 0.03;
  });
  EXPECT_LT(task.loss(optimiser.best()), 2);
}

TEST(Optimiser, TunesScoresOfAnyScaleWithoutNoise) {
  for (const double scale : {1e-9, 1e9}) {
    SimulatedTask task = task_of("rotated", 2, Mode::solo);
    task.score_noise = 0;
    Optimiser optimiser(task.problem());
    tune_with(optimiser, task, 100, [&](const Trial&, Outcome& outcome) { outcome.mean *= scale; });
    EXPECT_LT(task.loss(optimiser.best()), 0.05);
  }
}

TEST(Optimiser, KeepsTheStartIfAllResultsAreEqual) {
  for (const Mode mode : {Mode::self_play, Mode::opponents, Mode::solo}) {
    SimulatedTask task = task_of("far-start", 2, mode);
    Optimiser optimiser(task.problem());
    tune_with(optimiser, task, 100, [](const Trial&, Outcome& outcome) { outcome.mean = 0.5; });
    EXPECT_EQ(optimiser.best(), start_of(task.landscape.dimensions));
    for (const Effect& effect : optimiser.effects()) EXPECT_FALSE(effect.matters);
  }
}

TEST(Optimiser, SaysWhichParametersMatterAndHowMuch) {
  SimulatedTask task = task_of("half-idle", 2, Mode::self_play);
  Optimiser optimiser(task.problem());
  task.tune(optimiser, 20'000);
  const std::vector<Effect> effects = optimiser.effects();
  EXPECT_TRUE(effects[0].matters);
  EXPECT_NEAR(effects[0].at_start.change, -60, 15);
  EXPECT_FALSE(effects[1].matters);
  const auto idle_change = [](SimulatedTask& seeded) {
    Optimiser own(seeded.problem());
    seeded.tune(own, 20'000);
    return std::abs(own.effects()[1].at_start.change);
  };
  EXPECT_LT(median_over_seeds(task, idle_change), 10);
  EXPECT_EQ(effects[0].curve.front().at, 0);
  EXPECT_EQ(effects[0].curve.back().at, 1);
}

TEST(Optimiser, ResumesFromTheSameGenerationsWhileTheBudgetGrows) {
  SimulatedTask task = task_of("quadratic", 2, Mode::opponents);
  Optimiser first(task.problem());
  Optimiser resumed(task.problem());
  std::uint64_t unused_case = 0;
  for (std::uint64_t left = 10; left <= 1'000'000; left *= 10) {
    const std::vector<Trial> trials = first.next_generation(left);
    for (const Trial& trial : trials) EXPECT_GE(trial.first_case, unused_case);
    unused_case = trials.back().first_case + trials.back().cases;
    const std::vector<Outcome> outcomes = task.play(trials);
    first.observe(trials, outcomes);
    resumed.observe(trials, outcomes);
  }
  EXPECT_EQ(first.best(), resumed.best());
  EXPECT_EQ(first.next_generation(500).front().point, resumed.next_generation(500).front().point);
  EXPECT_LT(task.loss(first.best()), 6);
}

TEST(GenerationSize, SpendsAnyBudgetOnABoundedNumberOfPoints) {
  for (const bool is_costly : {false, true}) {
    for (const bool is_self_play : {false, true}) {
      const Problem problem{Dimensions(max_dimensions), is_self_play, true, is_costly};
      for (std::uint64_t budget = 2; budget < 1'000'000'000'000; budget = budget * 7 + 1) {
        std::uint64_t spent = 0;
        std::size_t points = 0;
        for (GenerationSize size;
             (size = generation_size(problem, spent, budget - spent)).trials > 0;) {
          spent += size.trials * size.cases;
          points += size.trials * (is_self_play ? 2 : 1);
          ASSERT_LE(spent, budget);
        }
        EXPECT_LT(spent, 1ULL << 31U);
        EXPECT_GE(spent, std::min(budget, std::uint64_t{1} << 31U) * 9 / 10);
        EXPECT_LE(points, is_costly ? 320 : 3000);
      }
    }
  }
}

}  // namespace
}  // namespace tourney::optimiser
