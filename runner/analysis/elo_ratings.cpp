#include "analysis/elo_ratings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>

namespace tourney::analysis {
namespace {

// The zero of the ratings when no two current entrants have met: the lone entrant if it has played,
// or else the newest version that has.
std::optional<std::size_t> zero_among_earlier(const stats::League& league,
                                              const std::vector<Standing>& rows) {
  std::optional<std::size_t> newest;
  for (const stats::PairResult& pair : league.earlier) {
    for (const std::size_t player : {pair.first, pair.second}) {
      if (pair.games == 0 || rows[player].rounds == 0) continue;
      if (player == league.lone) return player;
      if (!newest || rows[*newest].entry.version.id < rows[player].entry.version.id)
        newest = player;
    }
  }
  return newest;
}

}  // namespace

void add_ratings(Standings& standings, const Roster& roster, stats::League league,
                 const std::optional<Anchor>& anchor) {
  std::vector<Standing>& rows = standings.rows;
  std::string zero = "mean 0 among the current entrants";
  if (std::ranges::none_of(league.current, [](const auto& pair) { return pair.games > 0; })) {
    league.lone = zero_among_earlier(league, rows);
    if (league.lone) zero = rows[*league.lone].name + " at 0";
  }
  // A current entrant that has met only earlier versions has no result that counts.
  const auto has_result = [&](std::size_t i) { return rows[i].rounds > 0; };
  std::optional<std::size_t> fixed = anchor ? roster.find(anchor->entrant) : std::nullopt;
  if (fixed && !has_result(*fixed)) fixed.reset();
  const auto [ratings, prior] = stats::rate_league(std::move(league), fixed);

  const stats::Rating no_rating{.group = SIZE_MAX};
  const std::size_t anchor_group = (fixed ? ratings[*fixed].value_or(no_rating) : no_rating).group;
  if (anchor && fixed && anchor_group != no_rating.group) {
    standings.anchor = rows[*fixed].name;
    zero = fmt::format("{} at {:g}", rows[*fixed].name, anchor->elo);
  } else if (anchor) {
    standings.notes.push_back(
        fmt::format("The anchor {} has no rating, so it is not used.", anchor->entrant));
  }
  std::set<std::size_t> groups;
  for (std::size_t i = 0; i < ratings.size(); ++i) {
    const std::optional<stats::Rating>& rating = ratings[i];
    if (!rating || !has_result(i)) continue;
    Estimate elo{std::abs(rating->elo) < 1e-4 ? 0 : rating->elo};  // Less is rounding noise.
    if (anchor && rating->group == anchor_group) elo.value += anchor->elo;
    const double margin = stats::z_95 * rating->error;
    if (!rows[i].repeats_one_game) elo.interval = {elo.value - margin, elo.value + margin};
    rows[i].elo = elo;
    rows[i].elo_group = rating->group;
    groups.insert(rating->group);
  }
  if (groups.empty()) return;
  standings.methods.push_back(fmt::format(
      "Elo is Bradley-Terry with {}, and a prior of {:.2g} drawn game for every two that met.",
      zero, prior));
  if (groups.size() > 1) {
    standings.notes.push_back(fmt::format(
        "The entrants fall in {} groups that never met; ratings compare only within a group.",
        groups.size()));
  }
}

}  // namespace tourney::analysis
