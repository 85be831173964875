// Ratings of current entrants and earlier versions, and how often their intervals hold the truth.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>
#include <random>

#include "stats/fixed_size.hpp"
#include "stats/rating_variances.hpp"
#include "stats/sample.hpp"

namespace tourney::stats {
namespace {

const double even_game_error = 2 * 400 / std::log(10);  // in Elo

Rating rating_in(const LeagueRatings& league, std::size_t player) {
  return league.ratings[player].value_or(Rating{NAN, NAN});
}

// Players in order of strength, from -350 to +350 Elo. Each meets only the next two of its kind.
// With `versions` above 1, the earlier versions form a second chain, which has few links to the
// first.
struct ChainLadder {
  std::size_t entrants = 0;
  std::size_t versions = 1;

  std::size_t players() const { return entrants * versions; }
  double true_elo(std::size_t player) const {
    if (player < entrants) return 700.0 * player / (entrants - 1) - 350;
    return 700.0 * (player - entrants) / (players() - entrants - 1) - 350;
  }
  League play(std::mt19937& random) const {
    constexpr int games = 20;
    const auto meet = [&](std::size_t a, std::size_t b) {
      const double limit = 0x1p32 * score_of_elo(true_elo(a) - true_elo(b));
      PairResult result{a, b, 0, games};
      for (int game = 0; game < games; ++game) result.points += random() < limit ? 1 : 0;
      return result;
    };
    League league{players()};
    for (std::size_t a = 0; a < players(); ++a) {
      const bool is_current = a < entrants;
      for (std::size_t b = a + 1; b <= a + 2 && b < (is_current ? entrants : players()); ++b)
        (is_current ? league.current : league.earlier).push_back(meet(a, b));
      if (!is_current && a % 10 == 0)
        league.earlier.push_back(meet(a, (a - entrants) / (versions - 1)));
    }
    return league;
  }

  double coverage(int runs, std::optional<std::size_t> anchor) const {
    std::mt19937 random(1);
    double covered = 0;
    for (int run = 0; run < runs; ++run) {
      const LeagueRatings league = rate_league(play(random), anchor);
      for (std::size_t i = 0; i < players(); ++i) {
        const Rating rating = rating_in(league, i);
        const double truth = true_elo(i) - (anchor ? true_elo(*anchor) : 0);
        covered += i != anchor && std::abs(rating.elo - truth) < z_95 * rating.error ? 1 : 0;
      }
    }
    const double share = covered / runs / (players() - (anchor ? 1 : 0));
    std::printf("%zu players, %s: %.1f%%\n", players(), anchor ? "anchored" : "mean 0",
                100 * share);
    return share;
  }
};

TEST(EloIntervals, HoldTheTruthOnAChainLikeLadder) {
  EXPECT_NEAR((ChainLadder{60}.coverage(200, {})), 0.95, 0.025);
  EXPECT_NEAR((ChainLadder{60}.coverage(200, 0)), 0.95, 0.025);
  EXPECT_NEAR((ChainLadder{30, 3}.coverage(200, 45)), 0.95, 0.025);
}

TEST(EloIntervals, HoldTheTruthWhenTheyAreSampled) {
  EXPECT_NEAR((ChainLadder{30, 28}.coverage(12, {})), 0.95, 0.035);
}

TEST(EloErrors, AddUpAlongAChainFromTheAnchor) {
  // 0 - 1 - 2 are current, and 3 - 4 hang from 2. Each link has 100 even games, with the prior.
  const League league{
      5, {{0, 1, 49.5, 99}, {1, 2, 49.5, 99}}, {{2, 3, 49.5, 99}, {4, 3, 49.5, 99}}};
  for (std::size_t anchor = 0; anchor < 5; ++anchor) {
    for (std::size_t i = 0; i < 5; ++i) {
      EXPECT_NEAR(rating_in(rate_league(league, anchor), i).error,
                  even_game_error / 10 * std::sqrt(std::abs(double(i) - anchor)), 1e-4);
    }
  }
}

TEST(EloErrors, ThatAreSampledAreNearTheExactOnes) {
  std::mt19937 random(1);
  const League league = ChainLadder{100, 3}.play(random);
  const auto step = [&](const std::vector<PairResult>& pairs, std::size_t first_that_moves) {
    Curvature curvature{pairs, std::vector(pairs.size(), 5.0), std::vector<double>(league.players)};
    for (const PairResult& pair : pairs) {
      for (const std::size_t i : {pair.first, pair.second})
        curvature.information[i] += i < first_that_moves ? 0 : 5;
    }
    return curvature;
  };
  const Curvature first = step(league.current, 0);
  const Curvature second = step(league.earlier, 100);
  const std::vector<std::size_t> groups(league.players);
  for (const auto anchor : std::vector<std::optional<std::size_t>>{{}, 3, 250}) {
    const std::vector<double> exact = exact_variances({first, second, groups, anchor});
    const std::vector<double> sampled = sampled_variances({first, second, groups, anchor});
    for (std::size_t i = 0; i < league.players; ++i)
      EXPECT_NEAR(std::sqrt(sampled[i]), std::sqrt(exact[i]), 0.25 * std::sqrt(exact[i])) << i;
  }
}

TEST(EarlierVersions, MoveNoCurrentRatingOrError) {
  std::mt19937 random(1);
  const League league = ChainLadder{30, 28}.play(random);
  const LeagueRatings all = rate_league(league);
  const LeagueRatings alone = rate_league({30, league.current});
  const auto elos = league_elos(30, league.current);
  for (std::size_t i = 0; i < 30; ++i) {
    EXPECT_EQ(elos[i], rating_in(alone, i).elo);
    EXPECT_NEAR(rating_in(all, i).elo, rating_in(alone, i).elo, 1e-6);
    EXPECT_NEAR(rating_in(all, i).error, rating_in(alone, i).error, 1e-6);
  }
}

TEST(ALoneEntrant, IsTheZeroOfItsEarlierVersions) {
  const LeagueRatings lone = rate_league({4, {}, {{1, 2, 3, 4}, {2, 1, 1, 5}}, 1});
  EXPECT_FALSE(lone.ratings[0] || lone.ratings[3]);
  EXPECT_EQ(rating_in(lone, 1).elo, 0);
  EXPECT_NEAR(rating_in(lone, 2).elo, elo_of(0.25), 1e-3);
  const LeagueRatings league = rate_league({2, {}, {{0, 1, 49.5, 99}}, 1}, 0);
  EXPECT_NEAR(rating_in(league, 1).error, even_game_error / 10, 1e-4);
}

}  // namespace
}  // namespace tourney::stats
