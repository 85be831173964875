#include "stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "stats/rating_variances.hpp"
#include "stats/sample.hpp"

namespace tourney::stats {
namespace {

void add_prior(std::vector<PairResult>& pairs, double prior_draws) {
  for (PairResult& pair : pairs) {
    pair.points += prior_draws / 2;
    pair.games += prior_draws;
  }
}

// Each player's group, named by its lowest member.
std::vector<std::size_t> linked_groups(std::size_t players, const std::vector<PairResult>& pairs) {
  std::vector<std::size_t> parent(players);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t player) {
    while (parent[player] != player) player = parent[player] = parent[parent[player]];
    return player;
  };
  for (const PairResult& pair : pairs) {
    const auto [low, high] = std::minmax({root(pair.first), root(pair.second)});
    parent[high] = low;
  }
  for (std::size_t player = 0; player < players; ++player) parent[player] = root(player);
  return parent;
}

// Fits strengths in two steps: see TwoStepFit.
class RatingFit {
 public:
  explicit RatingFit(std::size_t players)
      : strengths_(players),
        groups_(players),
        is_rated_(players),
        none_{{}, {}, std::vector<double>(players)},
        first_(none_),
        second_(none_) {
    std::iota(groups_.begin(), groups_.end(), 0);
  }

  // Returns the prior.
  double fit_league(League& league) {
    merge_pairs(league.current);
    merge_pairs(league.earlier);
    std::vector<bool> has_games(league.players);
    for (const PairResult& pair : league.current)
      has_games[pair.first] = has_games[pair.second] = true;
    // One whole draw for each pair would outweigh the results in a large league of short pairings.
    const auto players = std::count(has_games.begin(), has_games.end(), true);
    const double prior = players == 0 ? 1 : std::min(1.0, 2.0 * players / league.current.size());
    fit_groups(league.current, prior);
    if (league.lone && league.current.empty() && !league.earlier.empty())
      fix(*league.lone, {.group = *league.lone});
    fit_linked(league.earlier, prior);
    return prior;
  }

  std::optional<double> elo(std::size_t player) const {
    return is_rated_[player] ? std::optional(elo_per_logit * strengths_[player]) : std::nullopt;
  }

  std::vector<std::optional<Rating>> ratings(std::optional<std::size_t> anchor = {}) const {
    const TwoStepFit fit{first_, second_, groups_, anchor};
    const std::vector<double> variances = rating_variances(fit);
    // The first step's errors are found alone, so that the second cannot change the method.
    const bool has_second = !second_.pairs.empty() && !(anchor && second_.moves(*anchor));
    const std::vector<double> of_first =
        has_second ? rating_variances({first_, none_, groups_, anchor}) : variances;
    const double of_anchor = anchor ? strengths_[*anchor] : 0;
    std::vector<std::optional<Rating>> ratings(groups_.size());
    for (std::size_t i = 0; i < ratings.size(); ++i) {
      if (!is_rated_[i]) continue;
      ratings[i] = {elo_per_logit * (strengths_[i] - (fit.is_anchored(i) ? of_anchor : 0)),
                    elo_per_logit * std::sqrt((first_.moves(i) ? of_first : variances)[i]),
                    groups_[i]};
    }
    return ratings;
  }

 private:
  // The first step. It keeps a view of `pairs`, as the second does.
  void fit_groups(std::vector<PairResult>& pairs, double prior_draws) {
    add_prior(pairs, prior_draws);
    groups_ = linked_groups(groups_.size(), pairs);
    first_ = maximise_likelihood(pairs);
    centre_groups(strengths_, first_, groups_);
  }

  void fix(std::size_t player, const Rating& rating) {
    strengths_[player] = rating.elo / elo_per_logit;
    groups_[player] = rating.group;
    is_rated_[player] = true;
  }

  // The second step. It drops the pairs that have no link to a rated player.
  void fit_linked(std::vector<PairResult>& pairs, double prior_draws) {
    const std::vector<std::size_t> links = linked_groups(groups_.size(), pairs);
    std::vector<std::optional<std::size_t>> rated_groups(links.size());  // by link
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (is_rated_[i]) rated_groups[links[i]] = groups_[i];
    }
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (!is_rated_[i]) groups_[i] = rated_groups[links[i]].value_or(i);
    }
    std::erase_if(pairs, [&](const PairResult& pair) { return !rated_groups[links[pair.first]]; });
    add_prior(pairs, prior_draws);
    second_ = maximise_likelihood(pairs);
  }

  // Rates the players of `pairs` that have no rating yet, by Newton's method. The usual
  // minorise-maximise iteration needs millions of passes when results are as one-sided as 5,000-0.
  Curvature maximise_likelihood(const std::vector<PairResult>& pairs) {
    constexpr int max_steps = 200;
    const std::size_t players = strengths_.size();
    Curvature curvature{pairs, std::vector<double>(pairs.size())};
    for (int count = 0; count < max_steps; ++count) {
      std::vector<double> gradient(players);
      curvature.information.assign(players, 0);
      for (std::size_t m = 0; m < pairs.size(); ++m) {
        const auto& [first, second, points, games] = pairs[m];
        const double expected = 1 / (1 + std::exp(strengths_[second] - strengths_[first]));
        curvature.weights[m] = games * expected * (1 - expected);
        gradient[first] += points - games * expected;
        gradient[second] -= points - games * expected;
        if (!is_rated_[first]) curvature.information[first] += curvature.weights[m];
        if (!is_rated_[second]) curvature.information[second] += curvature.weights[m];
      }
      const std::vector<double> step = curvature.solve(std::move(gradient), 1e-5);
      double longest = 0;
      for (const PairResult& pair : pairs) {
        longest = std::max(longest, std::abs(step[pair.first] - step[pair.second]));
      }
      // The curvature holds for about one logit, so a longer step could overshoot.
      for (std::size_t i = 0; i < players; ++i) strengths_[i] += step[i] / std::max(longest, 1.0);
      if (longest < 1e-6) break;
    }
    for (std::size_t i = 0; i < players; ++i) is_rated_[i] = is_rated_[i] || curvature.moves(i);
    return curvature;
  }

  std::vector<double> strengths_;
  std::vector<std::size_t> groups_;
  std::vector<bool> is_rated_;
  Curvature none_;  // a step in which nobody moves
  Curvature first_;
  Curvature second_;
};

}  // namespace

void merge_pairs(std::vector<PairResult>& pairs) {
  for (PairResult& pair : pairs) {
    if (pair.first > pair.second)
      pair = {pair.second, pair.first, pair.games - pair.points, pair.games};
  }
  const auto players_of = [](const PairResult& pair) { return std::pair(pair.first, pair.second); };
  std::ranges::sort(pairs, {}, players_of);
  std::size_t kept = 0;
  for (const PairResult& pair : pairs) {
    if (pair.games == 0 || pair.first == pair.second) continue;
    if (kept > 0 && players_of(pairs[kept - 1]) == players_of(pair)) {
      pairs[kept - 1].points += pair.points;
      pairs[kept - 1].games += pair.games;
    } else {
      pairs[kept++] = pair;
    }
  }
  pairs.resize(kept);
}

LeagueRatings rate_league(League league, std::optional<std::size_t> anchor) {
  RatingFit fit(league.players);
  const double prior = fit.fit_league(league);
  return {fit.ratings(anchor && fit.elo(*anchor) ? anchor : std::nullopt), prior};
}

std::vector<std::optional<double>> league_elos(std::size_t players,
                                               std::vector<PairResult> current) {
  League league{players, std::move(current)};
  RatingFit fit(players);
  fit.fit_league(league);
  std::vector<std::optional<double>> elos(players);
  for (std::size_t i = 0; i < players; ++i) elos[i] = fit.elo(i);
  return elos;
}

std::vector<Cycle> find_cycles(const std::vector<std::vector<std::size_t>>& beaten_by_each,
                               std::size_t max_cycles) {
  const std::size_t players = beaten_by_each.size();
  std::vector<std::vector<std::size_t>> winners(players);  // by loser
  for (std::size_t winner = 0; winner < players; ++winner) {
    for (const std::size_t loser : beaten_by_each[winner]) winners[loser].push_back(winner);
  }
  // Each cycle is found once, from its lowest member.
  std::vector<Cycle> cycles;
  for (std::size_t first = 0; first < players; ++first) {
    std::vector<bool> beats_first(players);
    for (const std::size_t winner : winners[first]) beats_first[winner] = winner > first;
    for (const std::size_t second : beaten_by_each[first]) {
      if (second < first) continue;
      for (const std::size_t third : beaten_by_each[second]) {
        if (!beats_first[third]) continue;
        if (cycles.size() == max_cycles) return cycles;
        cycles.push_back({first, second, third});
      }
    }
  }
  return cycles;
}

}  // namespace tourney::stats
