#include "schedule/matchmaker.hpp"

#include <tourney/random.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "schedule/format_helpers.hpp"
#include "stats/sample.hpp"

namespace tourney::schedule {
namespace {

constexpr double logits_per_elo = 1 / stats::elo_per_logit;
// Of all tables, if there are required pairs.
constexpr double required_share = 1.0 / 3;
// Of the other tables, once the newcomers have caught up. The rest go to whoever has played least.
constexpr double top_share = 2.0 / 3;
// A lead of this many standard errors needs no more rounds.
constexpr double settled_lead = 4;

// By name: the earlier versions that still play.
std::map<std::string, std::vector<std::size_t>> kept_versions(
    const Tournament& tournament, const std::vector<std::optional<double>>& elos) {
  std::map<std::string, std::vector<std::size_t>> kept;
  for (std::size_t index = tournament.entrants.size(); index-- > 0;) {
    const Entrant& entrant = tournament.entrants[index];
    if (entrant.is_earlier && !entrant.failure) kept[entrant.name].push_back(index);
  }
  for (auto& [name, versions] : kept) {
    // A version without a rating comes last, and among equals the newest comes first.
    std::ranges::stable_sort(versions, [&](auto a, auto b) { return elos[a] > elos[b]; });
    versions.resize(
        std::min<std::size_t>(versions.size(), tournament.ladder.keep.value_or(versions.size())));
  }
  return kept;
}

// A new version has no results with the earlier ones yet, so those are rated among themselves too.
std::vector<std::optional<double>> elos_of_all_rounds(std::size_t players, LadderResults results) {
  results.current.insert(results.current.end(), results.earlier.begin(), results.earlier.end());
  return stats::league_elos(players, std::move(results.current));
}

}  // namespace

Matchmaker::Matchmaker(const Tournament& tournament, const LadderResults& results,
                       std::uint64_t seed)
    : tournament_(tournament),
      random_(seed),
      players_(tournament.entrants.size()),
      ranked_(playable_entrants(tournament)) {
  if (ranked_.empty()) return;
  const auto elos = stats::league_elos(players_.size(), results.current);
  for (const std::size_t entrant : ranked_) {
    players_[entrant].strength = elos[entrant].value_or(0) * logits_per_elo;
  }
  for (const stats::PairResult& pair : results.current) {
    count_games(pair.first, pair.second, pair.games);
  }
  std::ranges::stable_sort(
      ranked_, [&](auto a, auto b) { return players_[a].strength > players_[b].strength; });
  auto games = transformed(ranked_, [&](std::size_t entrant) { return players_[entrant].games; });
  std::ranges::sort(games);
  median_games_ = games[games.size() / 2];
  add_required_pairs(results);
}

void Matchmaker::add_required_pairs(const LadderResults& results) {
  const std::vector<Entrant>& entrants = tournament_.entrants;
  const auto elos = results.earlier.empty() ? std::vector<std::optional<double>>(entrants.size())
                                            : elos_of_all_rounds(entrants.size(), results);
  auto kept = kept_versions(tournament_, elos);
  std::vector<std::size_t> references = ranked_;
  std::erase_if(references, [&](std::size_t index) { return !entrants[index].pass_mark; });

  std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
  const auto require = [&](std::size_t entrant, std::size_t rival, double weight) {
    places[std::minmax(entrant, rival)] = required_.size();
    required_.push_back({entrant, rival, weight});
  };
  for (const std::size_t entrant : ranked_) {
    for (const std::size_t version : kept[entrants[entrant].name]) {
      const double gap = elos[entrant].value_or(0) - elos[version].value_or(0);
      require(entrant, version, 1 / std::cosh(gap * logits_per_elo));
    }
    if (entrants[entrant].pass_mark) continue;
    for (const std::size_t reference : references) require(entrant, reference, 1);
  }
  for (const auto* pairs : {&results.current, &results.earlier}) {
    for (const stats::PairResult& pair : *pairs) {
      const auto place = places.find(std::minmax(pair.first, pair.second));
      if (place != places.end()) required_[place->second].games += pair.games;
    }
  }
}

// 1 for equal strengths, and towards 0 as one result becomes certain.
double Matchmaker::closeness(std::size_t first, std::size_t second) const {
  const double expected = 1 / (1 + std::exp(players_[second].strength - players_[first].strength));
  return 4 * expected * (1 - expected);
}

void Matchmaker::count_games(std::size_t first, std::size_t second, double games) {
  const double information = games * closeness(first, second) / 4;
  for (const std::size_t entrant : {first, second}) {
    players_[entrant].games += games;
    players_[entrant].information += information;
  }
}

// By games and not by information, of which an entrant that always loses never gains any.
std::size_t Matchmaker::least_played() const {
  return std::ranges::min(ranked_, {},
                          [&](std::size_t entrant) { return players_[entrant].games; });
}

// Finds the highest place that is in doubt, and the entrant most likely to take it from its holder.
// Returns the one of the two whose rating is less certain.
std::size_t Matchmaker::most_disputed() {
  for (; settled_places_ + 1 < ranked_.size(); ++settled_places_) {
    const std::size_t holder = ranked_[settled_places_];
    const auto lead_over = [&](std::size_t other) {
      // The small addition makes sure that, among equals, the least known one is chosen.
      const double error =
          std::sqrt(1 / players_[holder].information + 1 / players_[other].information);
      return (players_[holder].strength - players_[other].strength + 1e-3) / error;
    };
    const auto below = ranked_.begin() + static_cast<std::ptrdiff_t>(settled_places_) + 1;
    const std::size_t challenger = *std::ranges::min_element(below, ranked_.end(), {}, lead_over);
    if (lead_over(challenger) >= settled_lead) continue;
    return players_[holder].information < players_[challenger].information ? holder : challenger;
  }
  return least_played();
}

double Matchmaker::draw_fraction() {
  return std::ldexp(static_cast<double>(tourney_random_next(&random_) >> 11U), -53);
}

// Prefers close ratings, but draws: an entrant that always met its closest rival would be rated by
// one style of play.
std::size_t Matchmaker::draw_opponent(const Table& table) {
  std::vector<double> sums;
  double sum = 0;
  for (const std::size_t other : ranked_) {
    const double weight = std::pow(closeness(table.front(), other), 4) + 1e-9;
    sum += contains(table, other) ? 0 : players_[other].games == 0 ? 1e3 * weight : weight;
    sums.push_back(sum);
  }
  return ranked_[std::ranges::upper_bound(sums, draw_fraction() * sum) - sums.begin()];
}

Matchmaker::Table Matchmaker::fill(Table table, std::uint64_t cases) {
  const std::vector<std::uint32_t> sizes = tournament_.table_sizes();
  const std::size_t seats = sizes[tourney_random_below(&random_, sizes.size())];
  const bool has_earlier = tournament_.entrants[table.back()].is_earlier;
  while (table.size() < std::min(seats, ranked_.size() + (has_earlier ? 1 : 0))) {
    table.push_back(draw_opponent(table));
  }
  if (table.size() < 2) return {};
  const double games = static_cast<double>(cases * seats * tournament_.settings.size()) /
                       static_cast<double>(table.size() - 1);
  for (std::size_t place = 1; place < table.size(); ++place) {
    for (std::size_t other = 0; other < place && !has_earlier; ++other) {
      count_games(table[other], table[place], games);
    }
  }
  for (std::size_t place = 1; place < table.size(); ++place) {
    std::swap(table[place], table[tourney_random_below(&random_, place + 1)]);
  }
  // If there are more seats than entrants, each takes several, side by side.
  Table seated(seats);
  for (std::size_t seat = 0; seat < seats; ++seat)
    seated[seat] = table[seat * table.size() / seats];
  return seated;
}

Matchmaker::Table Matchmaker::next_table(std::uint64_t cases) {
  if (ranked_.empty()) return {};
  if (!required_.empty()) {
    // Pairs that have not met come first, and then the games follow the weights.
    RequiredPair& pair = *std::ranges::min_element(required_, {}, [](const RequiredPair& one) {
      return std::pair(one.games / one.weight, -one.weight);
    });
    if (ranked_.size() == 1 || draw_fraction() < (pair.games == 0 ? 0.5 : required_share)) {
      pair.games += static_cast<double>(2 * cases * tournament_.settings.size());
      return fill({pair.entrant, pair.rival}, cases);
    }
  }
  const std::size_t least = least_played();
  return fill({lags(least) || draw_fraction() >= top_share ? least : most_disputed()}, cases);
}

Matchmaker::Table Matchmaker::next_table_of(std::size_t entrant, std::uint64_t cases) {
  return contains(ranked_, entrant) && lags(entrant) ? fill({entrant}, cases) : Table{};
}

}  // namespace tourney::schedule
