#include "schedule/stopping.hpp"

#include <algorithm>
#include <map>

#include "schedule/pairing.hpp"
#include "stats/cases.hpp"
#include "stats/decision.hpp"

namespace tourney {
namespace {

// After this many cases that all went alike, no other game is expected.
constexpr std::uint64_t cases_to_show_repetition = 32;

// Two of a group's contenders, and how the first has scored against the second.
struct Rivalry {
  std::size_t first = 0;
  std::size_t second = 0;
  Side side;  // the first's
  Sample sample;
};

bool has_rule(const Tournament& tournament) {
  return tournament.stop.rule != StopRule::none && !tournament.judging;
}

// In the config's order, the opponent last: the SPRT tests the earlier against the later.
std::vector<std::size_t> contenders_in(const Tournament& tournament, const Pairing& pairing) {
  std::vector<std::size_t> contenders = pairing.entrants;
  std::sort(contenders.begin(), contenders.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(a == tournament.opponent, a) < std::pair(b == tournament.opponent, b);
  });
  contenders.erase(std::unique(contenders.begin(), contenders.end()), contenders.end());
  return contenders;
}

}  // namespace

std::vector<std::vector<std::size_t>> stopping_groups(const Tournament& tournament,
                                                      const std::vector<Pairing>& pairings) {
  const bool together = has_rule(tournament) && format_called(tournament.format).common_ground;
  std::vector<std::vector<std::size_t>> groups;
  std::map<std::pair<std::size_t, bool>, std::size_t> by_conditions;
  for (std::size_t i = 0; i < pairings.size(); ++i) {
    std::size_t group = groups.size();
    if (together) {
      group = by_conditions.try_emplace({pairings[i].variant, pairings[i].swapped}, group)
                  .first->second;
    }
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(i);
  }
  return groups;
}

struct Stopper::State {
  Stop stop;
  Payoff payoff = Payoff::ranks;
  std::size_t contenders = 0;
  std::vector<Side> sides;  // by pairing, if the contenders have one each
  std::vector<Variety> varieties;
  std::vector<Rivalry> rivalries;

  void count(const std::vector<Records>& batch) {
    for (std::size_t i = 0; i < batch.size(); ++i) varieties[i].add(batch[i]);
    std::vector<std::vector<CaseResult>> apart;
    apart.reserve(sides.size());
    for (std::size_t i = 0; i < sides.size(); ++i) {
      apart.push_back(results_by_case(batch[i], sides[i]));
    }
    for (auto& [first, second, side, sample] : rivalries) {
      if (apart.empty()) {
        for (const CaseResult& each : results_by_case(batch[0], side)) ++sample.counts[each.points];
        continue;
      }
      for (std::size_t i = 0; i < std::min(apart[first].size(), apart[second].size()); ++i) {
        ++sample.counts[paired_bin(apart[first][i], apart[second][i], side, payoff)];
      }
    }
  }

  bool repeats(const Rivalry& rivalry) const {
    if (sides.empty()) return varieties[0].repeats();
    return varieties[rivalry.first].repeats() && varieties[rivalry.second].repeats();
  }

  // Betting ends as soon as one contender has beaten all the others.
  bool has_seen_enough() const {
    std::vector<std::size_t> beaten(contenders);
    bool all_settled = true;
    for (const Rivalry& rivalry : rivalries) {
      if (repeats(rivalry)) {
        all_settled = all_settled && rivalry.sample.size() >= cases_to_show_repetition;
        continue;
      }
      const Decision decision = decide(rivalry.sample, stop);
      if (decision == Decision::open) {
        all_settled = false;
      } else if (++beaten[decision == Decision::first ? rivalry.first : rivalry.second] ==
                     contenders - 1 &&
                 stop.rule == StopRule::betting) {
        return true;
      }
    }
    return all_settled;
  }
};

Stopper::Stopper(const Tournament& tournament, const std::vector<Pairing>& group,
                 std::size_t group_count) {
  if (!has_rule(tournament)) return;
  const bool apart = group.size() > 1;
  const std::vector<std::size_t> at_table = contenders_in(tournament, group.at(0));
  State state{.payoff = tournament.info.payoff,
              .contenders = apart ? group.size() : at_table.size()};
  if (state.contenders < 2) return;

  for (const Pairing& pairing : group) {
    state.varieties.emplace_back(pairing.rotations());
    if (!apart) continue;
    const Seats own = positions_of(pairing.entrants, contenders_in(tournament, pairing).front());
    state.sides.push_back(
        {tournament.seats, pairing.rotations(), own, all_seats(tournament.seats) & ~own});
  }
  for (std::size_t first = 0; first < state.contenders; ++first) {
    for (std::size_t second = first + 1; second < state.contenders; ++second) {
      const Side side = apart ? state.sides[first]
                              : Side{tournament.seats, group[0].rotations(),
                                     positions_of(group[0].entrants, at_table[first]),
                                     positions_of(group[0].entrants, at_table[second])};
      const std::size_t bins = apart ? paired_bins(side, state.payoff) : side.most_points() + 1;
      state.rivalries.push_back({first, second, side, {std::vector<std::uint64_t>(bins)}});
    }
  }
  state.stop = shared_among(tournament.stop, group_count * state.rivalries.size());
  state_ = std::make_unique<State>(std::move(state));
}

Stopper::Stopper(Stopper&&) noexcept = default;
Stopper& Stopper::operator=(Stopper&&) noexcept = default;
Stopper::~Stopper() = default;

bool Stopper::observe(const std::vector<Records>& batch) {
  if (!state_) return false;
  state_->count(batch);
  return state_->has_seen_enough();
}

}  // namespace tourney
