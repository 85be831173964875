// Swiss: in each stage, entrants with similar scores meet, and no two meet twice.
//
// A bye is a meeting with a dummy entrant, so nobody has two byes. A short tournament pairs
// greedily: while each entrant has met fewer than half of the others, any two that are left over
// can be placed by splitting one pair. After that, a free choice could make a later stage
// impossible, so a long tournament takes all its stages from one fixed round-robin.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>

#include "core/errors.hpp"
#include "schedule/duels.hpp"
#include "schedule/format_helpers.hpp"

namespace tourney::schedule {
namespace {

using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

struct SwissField {
  std::vector<std::size_t> roster;  // an even number; the dummy, if any, is last
  std::vector<SwissScore> scores;   // by entrant, then the dummy's
  std::size_t dummy = 0;

  bool have_met(std::size_t a, std::size_t b) const {
    if (a == dummy || b == dummy) return scores[std::min(a, b)].had_bye;
    const std::vector<std::size_t>& met = scores[a].opponents;
    return contains(met, b);
  }
  double score_gap(std::size_t a, std::size_t b) const {
    return std::abs(scores[a].points - scores[b].points);
  }
  // If both are due the same seat, the smaller of their two imbalances. Otherwise 0.
  int seat_clash(std::size_t a, std::size_t b) const {
    const int first = scores[a].seat_balance;
    const int second = scores[b].seat_balance;
    return first * second > 0 ? std::min(std::abs(first), std::abs(second)) : 0;
  }
};

// Finds partners for two entrants that should not meet, by splitting the lowest suitable pair.
bool split_a_pair(const SwissField& field, Pairs& pairs, std::size_t a, std::size_t b,
                  int max_clash) {
  const auto can_meet = [&](std::size_t one, std::size_t other) {
    return !field.have_met(one, other) && field.seat_clash(one, other) <= max_clash;
  };
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
    for (const auto& [c, d] : {*pair, std::pair{pair->second, pair->first}}) {
      if (!can_meet(a, c) || !can_meet(b, d)) continue;
      *pair = {c, a};
      pairs.emplace_back(d, b);
      return true;
    }
  }
  return false;
}

void add_pair(const SwissField& field, Pairs& pairs, std::size_t a, std::size_t b) {
  const bool met = field.have_met(a, b);
  if ((met || field.seat_clash(a, b) > 1) && split_a_pair(field, pairs, a, b, 1)) return;
  if (!met) {
    pairs.emplace_back(a, b);
  } else if (!split_a_pair(field, pairs, a, b, std::numeric_limits<int>::max())) {
    throw Failure("the stored stages of this Swiss tournament leave no pairing for the next");
  }
}

Pairs pairs_by_score(const SwissField& field) {
  std::vector<std::size_t> waiting = field.roster;
  std::ranges::stable_sort(waiting, [&](std::size_t a, std::size_t b) {
    return field.scores[a].is_above(field.scores[b]);
  });
  Pairs pairs;
  if (waiting.back() == field.dummy) {
    waiting.pop_back();
    const auto lowest = std::find_if(waiting.rbegin(), waiting.rend(),
                                     [&](std::size_t a) { return !field.scores[a].had_bye; });
    pairs.emplace_back(*lowest, field.dummy);
    waiting.erase(std::next(lowest).base());
  }
  while (!waiting.empty()) {
    const std::size_t top = waiting.front();
    const auto cost = [&](std::size_t other) {
      const int clash = field.seat_clash(top, other);
      return std::tuple(field.have_met(top, other), clash > 1, field.score_gap(top, other), clash);
    };
    const auto best = std::min_element(waiting.begin() + 1, waiting.end(),
                                       [&](auto a, auto b) { return cost(a) < cost(b); });
    add_pair(field, pairs, top, *best);
    waiting.erase(best);
    waiting.erase(waiting.begin());
  }
  return pairs;
}

// Chooses the unplayed stage of a round-robin (by the circle method) with the closest scores.
Pairs pairs_from_circle(const SwissField& field) {
  const std::vector<std::size_t>& roster = field.roster;
  const std::size_t ring = roster.size() - 1;
  Pairs best;
  double min_cost = HUGE_VAL;
  for (std::size_t turn = 0; turn < ring; ++turn) {
    if (field.have_met(roster[turn], roster.back())) continue;
    Pairs pairs{{roster[turn], roster.back()}};
    for (std::size_t step = 1; 2 * step < ring; ++step) {
      pairs.emplace_back(roster[(turn + step) % ring], roster[(turn + ring - step) % ring]);
    }
    double cost = 0;
    for (const auto& [a, b] : pairs) {
      cost += field.score_gap(a, b) + (field.seat_clash(a, b) > 1 ? 1e9 : field.seat_clash(a, b));
    }
    if (cost >= min_cost) continue;
    min_cost = cost;
    best = std::move(pairs);
  }
  return best;
}

std::size_t stages_wanted(const Tournament& tournament, std::size_t entrants) {
  return tournament.stages.value_or(std::bit_width(entrants - 1));
}

MeetingCount count_swiss(const Tournament& tournament, std::size_t entrants) {
  check_duel_size(tournament, entrants);
  const std::size_t max_stages = max_swiss_stages(entrants);
  if (tournament.stages > max_stages) {
    throw InputError(
        fmt::format("{} entrants can play at most {} Swiss stages before two meet again", entrants,
                    max_stages));
  }
  const double duels = std::floor(static_cast<double>(entrants) / 2);
  return {duels, duels * static_cast<double>(stages_wanted(tournament, entrants))};
}

Stage swiss_stage(const Tournament& tournament, const std::vector<PlayedStage>& played) {
  check_duels(tournament);
  const std::size_t entered = tournament.entrants.size();
  SwissField field{playable_entrants(tournament), swiss_scores(entered + 1, played), entered};
  if (field.roster.size() < 2) return {};
  const std::size_t wanted = stages_wanted(tournament, field.roster.size());
  if (field.roster.size() % 2 != 0) field.roster.push_back(field.dummy);
  const std::size_t stages = std::min(wanted, field.roster.size() - 1);
  if (played.size() >= stages) return {};

  Stage stage;
  const bool is_short = 2 * stages <= field.roster.size();
  for (auto [a, b] : is_short ? pairs_by_score(field) : pairs_from_circle(field)) {
    if (a == field.dummy || b == field.dummy) {
      stage.byes.push_back(std::min(a, b));
      continue;
    }
    const int lead = field.scores[a].seat_balance - field.scores[b].seat_balance;
    if (lead > 0 || (lead == 0 && played.size() % 2 != 0)) std::swap(a, b);
    add_meeting(stage, tournament, {a, b});
  }
  return stage;
}

}  // namespace

Format swiss_format() {
  return {.name = "swiss", .count = count_swiss, .next = swiss_stage, .staged = true};
}

}  // namespace tourney::schedule
