#include "schedule/ladder.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "schedule/format_helpers.hpp"
#include "stats/cases.hpp"

namespace tourney::schedule {
namespace {

// Small steps follow the results closely, and large ones keep more cores busy.
constexpr std::uint64_t min_step_cases = 8;
constexpr std::uint64_t steps_per_budget = 40;
// Steps shrink towards the end, so that a late leader is still put to the test.
constexpr std::uint64_t steps_per_remainder = 8;
constexpr std::uint64_t min_step_tables = 32;

template <class Step>
std::vector<Pairing> pairings_in(const Step& step) {
  return transformed(step.pairings, [](const auto& entry) { return entry.second; });
}

}  // namespace

Ladder::Key Ladder::key_of(const Pairing& pairing) {
  std::vector<std::size_t> entrants = pairing.entrants;
  if (pairing.swapped) std::ranges::sort(entrants);
  return {std::move(entrants), pairing.variant, pairing.swapped};
}

bool Ladder::add(const Pairing& pairing) {
  Record& record = records_.try_emplace(key_of(pairing), Record{pairing}).first->second;
  if (record.pairing.entrants != pairing.entrants || record.pairing.stage != pairing.stage) {
    return false;
  }
  record.pairing.cases = pairing.cases;
  record.points.resize(std::size_t{pairing.seats()} * pairing.seats());
  next_stage_ = std::max(next_stage_, pairing.stage + 1);
  return true;
}

void Ladder::count(Record& record, unsigned rotation, Ranks ranks, std::uint64_t rounds) {
  const unsigned seats = record.pairing.seats();
  record.rounds += rounds;
  for (unsigned position = 0; position < seats; ++position) {
    for (unsigned rival = position + 1; rival < seats; ++rival) {
      const stats::Side side{seats, record.pairing.rotations(), 1U << position, 1U << rival};
      record.points[position * seats + rival] += rounds * side.points_in(ranks, rotation);
    }
  }
}

void Ladder::count(const Pairing& pairing, unsigned rotation, Ranks ranks, std::uint64_t rounds) {
  count(records_.at(key_of(pairing)), rotation, ranks, rounds);
  rounds_played_ += rounds;
}

void Ladder::count(const Pairing& pairing, const Records& records) {
  Record& record = records_.at(key_of(pairing));
  for (const RoundRow& row : records.rounds) {
    count(record, row.index % pairing.rotations(), row.ranks, 1);
  }
  rounds_played_ += records.rounds.size();
}

LadderResults Ladder::results() const {
  LadderResults results;
  for (const auto& [key, record] : records_) {
    if (record.rounds == 0) continue;
    const std::vector<std::size_t>& entrants = record.pairing.entrants;
    const bool has_earlier = std::ranges::any_of(
        entrants, [&](std::size_t entrant) { return tournament_.entrants[entrant].is_earlier; });
    const std::size_t seats = entrants.size();
    const auto rivals = static_cast<double>(seats - 1);
    for (std::size_t position = 0; position < seats; ++position) {
      for (std::size_t rival = position + 1; rival < seats; ++rival) {
        if (entrants[position] == entrants[rival]) continue;
        (has_earlier ? results.earlier : results.current)
            .push_back({entrants[position], entrants[rival],
                        static_cast<double>(record.points[position * seats + rival]) / 2 / rivals,
                        static_cast<double>(record.rounds) / rivals});
      }
    }
  }
  return results;
}

// Whether it lacks rounds that are still wanted. An earlier version needs its successor.
bool Ladder::is_unfinished(const Record& record) const {
  const Pairing& pairing = record.pairing;
  if (record.rounds >= pairing.cases * pairing.rotations()) return false;
  const std::vector<Entrant>& all = tournament_.entrants;
  return std::ranges::all_of(pairing.entrants, [&](std::size_t index) {
    const auto is_successor = [&](std::size_t other) {
      return !all[other].is_earlier && all[other].name == all[index].name;
    };
    return !all[index].failure &&
           (!all[index].is_earlier || std::ranges::any_of(pairing.entrants, is_successor));
  });
}

std::uint64_t Ladder::rounds_left(std::uint64_t budget) const {
  std::uint64_t spent = 0;
  for (const auto& [key, record] : records_) {
    const std::uint64_t planned = record.pairing.cases * record.pairing.rotations();
    spent += is_unfinished(record) ? planned : record.rounds;
  }
  return budget - std::min(budget, spent);
}

Matchmaker Ladder::matchmaker() const {
  return {tournament_, results(), game_seed(key_, rounds_played_)};
}

// Returns the rounds that it adds, which are at most `max_cost`.
std::uint64_t Ladder::add_table(Step& step, const Matchmaker::Table& table, std::uint64_t cases,
                                std::uint64_t max_cost) const {
  if (table.empty()) return 0;
  Stage meeting;
  try {
    add_meeting(meeting, tournament_, table);
  } catch (const InputError&) {
    return 0;  // These entrants need the same seats, and other tables may still be possible.
  }
  const std::uint64_t case_cost = meeting.pairings.size() * meeting.pairings.front().rotations();
  cases = std::min(cases, max_cost / case_cost);
  if (cases == 0) return 0;
  const std::uint32_t stage = step.next_stage;
  for (Pairing& pairing : meeting.pairings) {
    pairing.stage = stage;
    pairing.cases = 0;
    const Key key = key_of(pairing);
    const auto known = records_.find(key);
    Pairing& planned =
        step.pairings.try_emplace(key, known == records_.end() ? pairing : known->second.pairing)
            .first->second;
    planned.cases += cases;
    step.next_stage = std::max(step.next_stage, planned.stage + 1);
  }
  return cases * case_cost;
}

std::vector<Pairing> Ladder::next_step(std::uint64_t budget) const {
  Step step{next_stage_};
  for (const auto& [key, record] : records_) {
    if (is_unfinished(record)) step.pairings.emplace(key, record.pairing);
  }
  std::uint64_t left = rounds_left(budget);
  if (!step.pairings.empty() || left == 0) return pairings_in(step);

  const std::uint64_t case_cost = tournament_.seats * tournament_.settings.size();
  const std::uint64_t step_cases = std::max(
      min_step_cases, std::min(budget / steps_per_budget, left / steps_per_remainder) / case_cost);
  const std::uint64_t tables = std::min<std::uint64_t>(
      step_cases, std::max(min_step_tables, 2 * playable_entrants(tournament_).size()));
  Matchmaker chooser = matchmaker();
  for (std::uint64_t table = 0; table < tables || (step.pairings.empty() && table < 1000);
       ++table) {
    left -= add_table(step, chooser.next_table(step_cases / tables), step_cases / tables, left);
  }
  return pairings_in(step);
}

std::vector<Pairing> Ladder::extra_step(std::vector<std::size_t> newcomers,
                                        std::uint64_t budget) const {
  for (const auto& [key, record] : records_) {
    if (!is_unfinished(record)) continue;
    for (const std::size_t entrant : record.pairing.entrants) std::erase(newcomers, entrant);
  }
  if (newcomers.empty()) return {};
  Step step{next_stage_};
  std::uint64_t left = rounds_left(budget);
  Matchmaker chooser = matchmaker();
  for (std::uint64_t table = 0; table < std::max<std::uint64_t>(min_step_cases, newcomers.size());
       ++table) {
    left -= add_table(step, chooser.next_table_of(newcomers[table % newcomers.size()], 1), 1, left);
  }
  return pairings_in(step);
}

std::uint64_t rounds_per_newcomer(const Tournament& tournament) {
  const std::uint64_t entrants =
      std::max<std::size_t>(tournament.entrants.size(), tournament.seats);
  return tournament.ladder.rounds_per_newcomer.value_or(
      std::max<std::uint64_t>(tournament.rounds * tournament.seats / entrants, tournament.seats));
}

}  // namespace tourney::schedule
