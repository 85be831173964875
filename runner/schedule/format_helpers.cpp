#include "schedule/format_helpers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace tourney::schedule {
namespace {

[[noreturn]] void refuse_meeting(const Tournament& tournament,
                                 const std::vector<std::size_t>& entrants) {
  Strings parts;
  for (const std::size_t index : entrants) {
    const Entrant& entrant = tournament.entrants[index];
    Strings seats;
    for (unsigned seat = 0; seat < entrants.size(); ++seat) {
      if ((entrant.seats >> seat & 1U) != 0) seats.push_back(std::to_string(seat));
    }
    parts.push_back(fmt::format("{} can take {}", entrant.name,
                                seats.empty() ? "no seat" : "seat " + join(seats, " or ")));
  }
  throw InputError(fmt::format(
      "these entrants cannot meet: {}. Compare them against a common opponent that can take any "
      "seat: --against OPPONENT in a match, or format = \"gauntlet\" and an `opponent` in a "
      "config. Or, if they "
      "speak a protocol that works in every seat, name it with --protocol or `protocol`",
      join(parts)));
}

std::vector<std::size_t> seating_order(const Tournament& tournament,
                                       const std::vector<std::size_t>& entrants) {
  std::vector<std::size_t> order(entrants.size());
  std::iota(order.begin(), order.end(), 0);
  do {
    std::vector<std::size_t> lineup;
    for (const std::size_t position : order) {
      if ((tournament.entrants[entrants[position]].seats >> lineup.size() & 1U) == 0) break;
      lineup.push_back(entrants[position]);
    }
    if (lineup.size() == entrants.size()) return lineup;
  } while (std::next_permutation(order.begin(), order.end()));
  refuse_meeting(tournament, entrants);
}

}  // namespace

std::vector<std::size_t> playable_entrants(const Tournament& tournament) {
  std::vector<std::size_t> playable;
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    const Entrant& entrant = tournament.entrants[index];
    if (!entrant.failure && !entrant.is_earlier) playable.push_back(index);
  }
  return playable;
}

void check_duel_size(const Tournament& tournament, std::size_t entrants) {
  if (tournament.seats != 2) {
    throw InputError(fmt::format("format \"{}\" needs a game of two seats, and this one has {}",
                                 tournament.format, tournament.seats));
  }
  if (entrants < 2) {
    throw InputError(fmt::format("format \"{}\" needs at least two entrants", tournament.format));
  }
}

void check_duels(const Tournament& tournament) {
  std::vector<std::size_t> restricted;
  for (const std::size_t index : playable_entrants(tournament)) {
    if (tournament.entrants[index].seats == all_seats(2)) continue;
    Stage scratch;
    for (const std::size_t other : restricted) add_meeting(scratch, tournament, {other, index});
    restricted.push_back(index);
  }
}

void add_meeting(Stage& stage, const Tournament& tournament, std::vector<std::size_t> entrants,
                 bool may_swap) {
  Pairing pairing;
  pairing.swapped = may_swap && tournament.swap_seats && entrants.size() > 1 &&
                    std::ranges::all_of(entrants, [&](std::size_t index) {
                      return tournament.entrants[index].can_swap;
                    });
  pairing.entrants = pairing.swapped ? std::move(entrants) : seating_order(tournament, entrants);
  pairing.cases = (tournament.rounds + pairing.rotations() - 1) / pairing.rotations();
  for (; pairing.variant < tournament.settings.size(); ++pairing.variant) {
    stage.pairings.push_back(pairing);
  }
}

MeetingCount count_against_opponents(const Tournament& tournament, std::size_t entrants) {
  if (tournament.seats == 1) return {static_cast<double>(entrants)};
  const std::size_t pool = std::max<std::size_t>(tournament.opponents.size(), 1);
  return {static_cast<double>((entrants - std::min(pool, entrants)) * pool *
                              tournament.table_sizes().size())};
}

Stage each_against_opponents(const Tournament& tournament, bool may_swap) {
  const std::vector<std::size_t>& pool = tournament.opponents;
  if (tournament.seats > 1 && pool.empty()) {
    throw InputError(fmt::format("format \"{}\" needs an opponent in a game of {} seats",
                                 tournament.format, tournament.seats));
  }
  for (const std::size_t index : pool) {
    const Entrant& opponent = tournament.entrants[index];
    if (!opponent.failure) continue;
    throw InputError(
        fmt::format("the opponent {} cannot play: {}", opponent.name, *opponent.failure));
  }
  Stage stage;
  for (const std::size_t index : playable_entrants(tournament)) {
    if (contains(pool, index)) continue;
    for (const std::uint32_t seats : tournament.table_sizes()) {
      for (std::size_t first = 0; first < (seats == 1 ? 1 : pool.size()); ++first) {
        std::vector<std::size_t> lineup{index};
        while (lineup.size() < seats)
          lineup.push_back(pool[(first + lineup.size() - 1) % pool.size()]);
        add_meeting(stage, tournament, std::move(lineup), may_swap);
      }
    }
  }
  return stage;
}

}  // namespace tourney::schedule
