// Bradley-Terry ratings: they depend on the results alone, not on the order of play.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace tourney::stats {

// The total result between two players. A draw is half a point each.
struct PairResult {
  std::size_t first = 0;
  std::size_t second = 0;
  double points = 0;  // of the first player
  double games = 0;
};

struct Rating {
  double elo = 0;
  double error = 0;       // the standard error, relative to the group's mean or anchor
  std::size_t group = 0;  // ratings are comparable only among players linked by games
};

// Leaves one result for every two players that have games, with the lower number first.
void merge_pairs(std::vector<PairResult>& pairs);

// Two players may have any number of results, in either order.
struct League {
  std::size_t players = 0;
  std::vector<PairResult> current;  // from tables of current entrants
  std::vector<PairResult> earlier;  // from tables with an earlier version
  std::optional<std::size_t> lone;  // if `current` is empty, this player's rating is 0
};

struct LeagueRatings {
  std::vector<std::optional<Rating>> ratings;  // A player without games has none.
  double prior_draws = 0;                      // added to the games of every two that met
};

// The maximum-likelihood ratings, with a mean of 0 in each group. The `current` results give the
// scale, and the `earlier` ones only put more players on it. If `anchor` has a rating, the ratings
// and errors of its group are relative to it.
LeagueRatings rate_league(League league, std::optional<std::size_t> anchor = {});

// The Elo values that rate_league gives for `current` results, without the cost of their errors.
std::vector<std::optional<double>> league_elos(std::size_t players,
                                               std::vector<PairResult> current);

// Up to `max_cycles` triples in which each player beats the next, and the last the first.
using Cycle = std::array<std::size_t, 3>;
std::vector<Cycle> find_cycles(const std::vector<std::vector<std::size_t>>& beaten_by_each,
                               std::size_t max_cycles);

}  // namespace tourney::stats
