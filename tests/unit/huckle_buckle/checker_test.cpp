#include "fixture.hpp"

namespace tourney::huckle_buckle {
namespace {

using Hider = std::function<Answer(const View& guess, Cell treasure)>;

Finding question(int size, std::uint64_t seed, const Hider& hider) {
  const Room room{size, Metric::euclidean};
  const Cell treasure = room.cell_of(sdk::Random(~seed).below(room.area()));
  Checker checker;
  checker.begin(room, seed);
  Cell at;
  for (Answer answer = Answer::none; answer != Answer::correct;) {
    const Step step = checker.step();
    at = room.after(at, step);
    EXPECT_EQ(at, checker.guess().to);
    EXPECT_LE(std::max(std::abs(step.a), std::abs(step.b)), 1000);
    answer = hider(checker.guess(), treasure);
    checker.accept(answer);
  }
  return {at, checker.guess().guesses, checker.fitting()};
}

int games_failed_of_20(const Hider& hider) {
  int failed = 0;
  for (int seed = 0; seed < 20; ++seed) {
    try {
      question(100, seed, hider);
    } catch (const sdk::Illegal&) {
      ++failed;
    }
  }
  return failed;
}

TEST(HuckleChecker, AnHonestHiderPassesUnderAnyMetricAndTheMetricIsNamed) {
  for (std::size_t m = 0; m < 3; ++m) {
    for (const int size : {2, 3, 5, 12, 100}) {
      const Settings settings{.size = size, .metric = metric_names[m]};
      Metrics fitting = Metrics().set();
      for (int seed = 0; seed < (size < 100 ? 200 : 20); ++seed) {
        const Finding finding =
            question(size, seed, std::bind_front(&Settings::naive_answer, settings));
        ASSERT_LT(finding.guesses, 100);
        fitting &= finding.metrics;
      }
      EXPECT_TRUE(fitting[m]);
      EXPECT_TRUE(size < 12 || fitting.count() == 1);
    }
  }
}

TEST(HuckleChecker, ATieAnsweredHotterIsCaughtEvenIfStandingStillIsCooler) {
  const Settings rules;
  EXPECT_EQ(20, games_failed_of_20([&](const View& guess, Cell treasure) {
              const bool tie =
                  guess.from != guess.to && rules.naive_distance(guess.from, treasure) ==
                                                rules.naive_distance(guess.to, treasure);
              return tie ? Answer::hotter : rules.naive_answer(guess, treasure);
            }));
}

TEST(HuckleChecker, DistanceThatIgnoresTheEdgesIsCaught) {
  const Settings plane{.size = 1000};
  EXPECT_GE(games_failed_of_20(std::bind_front(&Settings::naive_answer, plane)), 15);
}

TEST(HuckleChecker, AFindInTheRightColumnAloneIsCaught) {
  EXPECT_EQ(20, games_failed_of_20([](const View& guess, Cell treasure) {
              return guess.to.x == treasure.x ? Answer::correct
                                              : Settings().naive_answer(guess, treasure);
            }));
}

TEST(HuckleChecker, AHiderThatNeverGivesInIsCaught) {
  EXPECT_EQ(20, games_failed_of_20([](const View& guess, Cell) {
              return guess.guesses == 1 ? Answer::none : Answer::cooler;
            }));
}

struct HuckleTrial : testing::Test {
  std::string run(unsigned games, const std::function<Finding(int game)>& finding) {
    Trial trial({100, Metric::euclidean}, games, [this] { ++clock; });
    std::string remark;
    try {
      for (unsigned game = 0; game < games; ++game) remark = trial.weigh(finding(game));
    } catch (const sdk::Illegal& failure) {
      return std::string("failed: ") + failure.what();
    }
    return remark;
  }
  int clock = 0;  // in seconds
};

TEST_F(HuckleTrial, FourLuckyFindsInFortyPassAndFiveFail) {
  const auto lucky = [](int finds) {
    return [finds](int game) { return Finding{{game, 0}, game < finds ? 3 : 30, 1}; };
  };
  EXPECT_TRUE(run(40, lucky(4)).starts_with("metrics that fit: euclidean."));
  EXPECT_TRUE(run(40, lucky(5)).starts_with("failed: the treasure was found implausibly soon"));
  EXPECT_EQ(clock, 0);
}

TEST_F(HuckleTrial, AHiderSeededByTheClockIsGivenANewSecond) {
  EXPECT_TRUE(run(40, [&](int) { return Finding{{clock, 0}, 30, 1}; }).starts_with("metrics"));
  EXPECT_EQ(clock, 1);
}

TEST_F(HuckleTrial, AFixedTreasureFailsOnlyAfterThreeNewSeconds) {
  const auto fixed = [](int) { return Finding{{4, 2}, 30, 1}; };
  EXPECT_TRUE(run(40, fixed).starts_with("failed: the treasure never varies"));
  EXPECT_EQ(clock, 3);
  EXPECT_NE(run(4, fixed).find("whether the treasure varies"), std::string::npos);
}

TEST_F(HuckleTrial, OneMetricMustFitAllGames) {
  const auto fickle = [](int game) { return Finding{{game, 0}, 30, 1U << (game % 2)}; };
  EXPECT_TRUE(run(40, fickle).starts_with("failed: no one metric"));
}

}  // namespace
}  // namespace tourney::huckle_buckle
