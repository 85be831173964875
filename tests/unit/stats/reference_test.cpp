// The expected figures are from SciPy and statsmodels, and those of the SPRT agree with fishtest's.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "stats/fixed_size.hpp"
#include "stats/ratings.hpp"
#include "stats/sequential.hpp"

namespace tourney::stats {
namespace {

void expect_interval(const Interval& interval, double low, double high, double tolerance) {
  EXPECT_NEAR(interval.low, low, tolerance);
  EXPECT_NEAR(interval.high, high, tolerance);
}

std::vector<double> elos_of(std::size_t players, const std::vector<PairResult>& meetings) {
  std::vector<double> elos;
  for (const auto& rating : rate_league({players, meetings}).ratings) {
    elos.push_back(rating ? rating->elo : NAN);
  }
  return elos;
}

void expect_elos(const std::vector<double>& elos, const std::vector<double>& expected) {
  ASSERT_EQ(elos.size(), expected.size());
  for (std::size_t i = 0; i < elos.size(); ++i) EXPECT_NEAR(elos[i], expected[i], 0.01) << i;
}

TEST(Proportions, HaveClopperPearsonIntervals) {
  expect_interval(proportion_interval(0, 20), 0, 0.168433471, 1e-8);
  expect_interval(proportion_interval(5000, 5000), 0.9992624962, 1, 1e-8);
  expect_interval(proportion_interval(4999, 5000), 0.9988861806, 0.9999949365, 1e-8);
  expect_interval(proportion_interval(81, 263), 0.2527367456, 0.3676219226, 1e-8);
  expect_interval(proportion_interval(1, 1), 0.025, 1, 1e-8);
}

TEST(Proportions, KeepTheirIntervalAtBillionsOfTrials) {
  const double margin = z_95 * 0.5 / std::sqrt(4e9);
  expect_interval(proportion_interval(2e9, 4e9), 0.5 - margin, 0.5 + margin, 1e-8);
}

TEST(Elo, IsLogisticInTheMeanScore) {
  EXPECT_NEAR(elo_of(Sample{{96, 111, 136}}.mean()), 40.70245819, 1e-4);
  EXPECT_NEAR(elo_of(Sample{{332, 433, 498, 333, 334}}.mean()), -8.642667268, 1e-4);
  EXPECT_NEAR(score_of_elo(41.89414021), 0.56, 1e-8);
}

TEST(TheSprt, HasTheExactLikelihoodRatio) {
  EXPECT_NEAR(gsprt_llr({{21184, 40708, 21404}}, 0.5, 2.5, SprtModel::logistic), -1.5719, 0.005);
  EXPECT_NEAR(gsprt_llr({{450, 0, 550}}, 0, 20, SprtModel::logistic), 4.1005, 0.005);
  EXPECT_NEAR(gsprt_llr({{223, 9863, 21279, 10037, 246}}, 0.5, 2.5, SprtModel::logistic), -3.0741,
              0.005);
  EXPECT_NEAR(gsprt_llr({{0, 0, 0, 0, 3}}, 0, 20, SprtModel::logistic), 0.1678, 0.005);
}

TEST(TheSprt, GivesTheReferenceRatioInNormalizedElo) {
  constexpr SprtModel model = SprtModel::normalized;
  EXPECT_NEAR(gsprt_llr({{36027, 68692, 36433}}, 0, 2, model), 0.9233, 0.001);
  EXPECT_NEAR(gsprt_llr({{0, 0, 4250}}, 0, 10, model), 120.5483, 0.005);
  EXPECT_NEAR(gsprt_llr({{365, 16618, 36229, 16974, 390}}, 0, 2, model), 2.2504, 0.001);
  EXPECT_NEAR(gsprt_llr({{18, 0, 140, 0, 42}}, 0, 10, model), 1.6227, 0.001);
}

TEST(TheSprt, FavoursTheSamplesOwnNormalizedEloOverAnyOther) {
  for (const Sample& sample : {Sample{{3, 9, 20, 11, 5}}, Sample{{1, 1, 500, 2, 1}},
                               Sample{{1, 1, 1, 4, 90}}, Sample{{70, 5, 1}}}) {
    for (const double other : {-2000, -300, -5, 0, 5, 300, 2000}) {
      const double llr = gsprt_llr(sample, other, normalized_elo(sample), SprtModel::normalized);
      EXPECT_TRUE(llr > 0 && std::isfinite(llr)) << llr << " against " << other;
    }
  }
}

TEST(TheSprt, HasWaldsBounds) {
  expect_interval(sprt_bounds(0.05, 0.05), -2.944438979, 2.944438979, 1e-8);
  expect_interval(sprt_bounds(0.05, 0.1), -2.251291799, 2.890371758, 1e-8);
}

TEST(Betting, GivesTheReferenceWealthAndIntervalInVersionOne) {
  const Sample mixed{{18, 0, 140, 0, 42}};
  EXPECT_NEAR(log_wealth(mixed, 0.5, 1), 2.457458388, 1e-6);
  expect_interval(betting_interval(mixed, 0.05, 1), 0.4963641892, 0.6254758676, 1e-6);
  const Sample all_wins{{0, 0, 0, 0, 15}};
  EXPECT_NEAR(log_wealth(all_wins, 0.5, 1), 3.40836627, 1e-6);
  expect_interval(betting_interval(all_wins, 0.05, 1), 0.5226526324, 1, 1e-6);
}

TEST(Betting, DecidesAWhitewashOnItsEighthSeed) {
  EXPECT_LT(log_wealth({{0, 0, 7}}, 0.5, newest_stop_version), std::log(20));
  EXPECT_GT(log_wealth({{0, 0, 8}}, 0.5, newest_stop_version), std::log(20));
  EXPECT_NEAR(log_wealth({{0, 9, 0}}, 0.5, newest_stop_version), 0,
              1e-12);  // The weights sum to 1.
}

TEST(TheTestOfAMean, HasAnIntervalThatEndsWhereItsVerdictChanges) {
  for (const bool strict : {false, true}) {
    const MeanTest test{{.count = 400, .mean = 3, .squares = 400 * 25}, 100, strict};
    const auto [low, high] = test.interval(0.05);
    EXPECT_NEAR(test.log_wealth(low), std::log(20), 1e-6);
    EXPECT_NEAR(test.log_wealth(high), std::log(20), 1e-6);
    EXPECT_LT(low, 3);
    EXPECT_GT(high - low, strict ? 2 : 1.5);  // An ordinary interval would be 0.98 wide.
  }
}

TEST(Means, HaveStudentsInterval) {
  Moments first;
  Moments second;
  for (const double difference : {-2, -1, 0, -3}) first.add(difference);
  for (const double difference : {-1, -2, 1, -3, -3, -1}) second.add(difference);
  first.add(second);
  expect_interval(mean_interval(first).value_or(Interval{}), -2.46859783, -0.5314021705, 1e-6);
}

TEST(Means, KeepTheirSpreadBesideLargeValues) {
  Moments moments;
  moments.add(1000000002);
  EXPECT_FALSE(mean_interval(moments));
  moments.add(999999999);
  moments.add(1000000004);
  expect_interval(mean_interval(moments).value_or(Interval{}), 999999995.4, 1000000007.9, 0.05);
}

TEST(Ratings, AreTheMostLikelyOnes) {
  std::vector<PairResult> league{{0, 1, 14, 20},   {0, 2, 15, 20}, {0, 3, 9, 10},
                                 {1, 2, 12.5, 20}, {1, 3, 22, 30}, {2, 3, 11, 20}};
  for (PairResult& pair : league) {  // So many games that the prior has no weight.
    pair.points *= 1e9;
    pair.games *= 1e9;
  }
  expect_elos(elos_of(4, league), {166.17026, 30.45132, -63.9623, -132.65928});
  expect_elos(elos_of(3, {{0, 1, 9, 10}, {1, 2, 9, 10}, {2, 0, 9, 10}}), {0, 0, 0});
  expect_elos(elos_of(3, {{0, 1, 10, 10}, {0, 2, 10, 10}, {1, 2, 6, 10}}),
              {354.08777, -147.70794, -206.37983});
}

TEST(Ratings, ConvergeOnALongChainOfWhitewashes) {
  constexpr std::size_t players = 200;
  std::vector<PairResult> chain;
  for (std::size_t i = 0; i + 1 < players; ++i) chain.push_back({i, i + 1, 1e7, 1e7});
  const std::vector<double> elos = elos_of(players, chain);
  for (std::size_t i = 0; i + 1 < players; ++i) {
    EXPECT_NEAR(elos[i] - elos[i + 1], 400 * std::log10(2e7 + 1), 0.01) << i;
  }
}

TEST(Ratings, GiveEachPlayerItsExpectedPointsInAnyOrder) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    constexpr std::size_t players = 20;
    std::vector<PairResult> meetings;
    for (std::size_t i = 0; i < 3 * players; ++i) {
      const double games = std::pow(10, random() % 7);
      meetings.push_back({i % players, (i + 1 + random() % (players - 1)) % players,
                          games * (random() % 3) / 2, games});
    }
    const std::vector<double> elos = elos_of(players, meetings);
    const double prior = rate_league({players, meetings}).prior_draws;
    std::vector<PairResult> pairs = meetings;
    merge_pairs(pairs);
    std::vector<double> surplus(players);
    for (const auto& [first, second, points, games] : pairs) {
      const double gained =
          points + prior / 2 - (games + prior) * score_of_elo(elos[first] - elos[second]);
      surplus[first] += gained;
      surplus[second] -= gained;
    }
    for (const double points : surplus) ASSERT_NEAR(points, 0, 1e-3) << trial;
    std::reverse(meetings.begin(), meetings.end());
    expect_elos(elos_of(players, meetings), elos);
  }
}

TEST(Ratings, AreCentredInEachGroupAndMissingForAPlayerWhoMetNobody) {
  const std::vector<double> elos = elos_of(5, {{0, 1, 7, 9}, {2, 3, 1, 9}});
  EXPECT_NEAR(elos[0], elo_of(0.75) / 2, 0.01);
  EXPECT_NEAR(elos[2], elo_of(0.15) / 2, 0.01);
  EXPECT_TRUE(std::isnan(elos[4]));
}

TEST(Ratings, AreAsUncertainAsTheWeakestLinkBetweenThem) {
  // Two pairs, each known almost exactly, and four even games between them.
  const auto ratings =
      rate_league({4, {{0, 1, 5e7, 1e8}, {2, 3, 5e7, 1e8}, {1, 2, 1.5, 3}}}).ratings;
  EXPECT_NEAR(ratings[0].value_or(Rating{}).error, 400 / std::log(10) / 2, 0.01);
}

TEST(Cycles, AreFoundOnceEach) {
  EXPECT_EQ(find_cycles({{2, 3}, {0, 3}, {1, 3}, {}}, 5), (std::vector<Cycle>{{0, 2, 1}}));
  EXPECT_TRUE(find_cycles({{1, 2}, {2}, {}}, 5).empty());
}

}  // namespace
}  // namespace tourney::stats
