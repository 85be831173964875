#include "analysis/highlights.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace tourney::analysis {
namespace {

constexpr std::size_t max_highlights_per_reason = 3;
constexpr std::size_t min_sampled_faults = 4;
constexpr std::size_t max_sampled_faults = 24;
constexpr std::size_t faults_per_read = 2 * max_seats;

struct PairingPosition {
  const db::StoredPairing* pairing;
  unsigned position;

  const db::PositionTotals& totals() const { return pairing->totals.positions.at(position); }
};
using PositionsByVersion = std::map<std::int64_t, std::vector<PairingPosition>>;

// Returns false if the same rounds are already in the list.
bool add_highlight(std::vector<Highlight>& list, Highlight highlight) {
  const auto same = [&](const Highlight& other) { return other.round_ids == highlight.round_ids; };
  if (std::ranges::any_of(list, same)) return false;
  list.push_back(std::move(highlight));
  return true;
}

// The round of median length, or else score, among a pairing's first.
std::optional<RoundRow> typical_round(const db::Reader& reader, std::int64_t pairing,
                                      std::uint64_t first) {
  constexpr std::uint64_t rounds_compared = 64;
  Records records = reader.read_rounds(pairing, first, first + rounds_compared, false);
  std::vector<RoundRow>& rounds = records.rounds;
  if (rounds.empty()) return std::nullopt;
  std::ranges::stable_sort(rounds, {}, [&](const RoundRow& round) {
    const auto seats = records.seats_of(round);
    return std::pair(round.plies, seats.empty() ? std::nullopt : seats.front().score);
  });
  return rounds[rounds.size() / 2];
}

// The largest differences often come from a lucky first move, which shows nothing.
bool is_unusually_short(const db::Reader& reader, std::int64_t round_id) {
  const db::StoredRound stored = reader.round(round_id);
  const bool has_fault = std::ranges::any_of(
      stored.round.seats, [](const SeatRow& seat) { return seat.verdict != Verdict::ok; });
  return !has_fault && 2 * stored.round.row.plies <
                           typical_round(reader, stored.pairing.id, 0).value_or(RoundRow{}).plies;
}

void highlight_differences(std::vector<Highlight>& list, const db::Reader& reader,
                           const std::vector<FeaturedComparison>& pairs) {
  for (const auto& [finding, comparison] : pairs) {
    const std::size_t wanted =
        std::min(list.size() + (pairs.size() > 1 ? 2 : max_highlights_per_reason),
                 max_highlights_per_reason);
    for (const SeedDifference& difference : comparison.differences) {
      if (list.size() == wanted) break;
      const auto [first, second] = difference.rounds;
      if (is_unusually_short(reader, first) || is_unusually_short(reader, second)) continue;
      add_highlight(list, {Highlight::Reason::difference, comparison.names[0],
                           first == second ? std::vector{first} : std::vector{first, second},
                           comparison.names[1]});
    }
  }
}

// The index of the first round that the position lost. It must have lost one.
std::uint64_t first_loss(const db::StoredPairing& pairing, unsigned position) {
  std::uint64_t first = max_rounds;
  for (const db::OutcomeCount& outcome : pairing.totals.outcomes) {
    if (rank_of(outcome.ranks, seat_of(position, outcome.rotation, pairing.seats())) != 1)
      first = std::min(first, outcome.first_index);
  }
  return first;
}

// For each of the best entrants, a surprising loss: one from the pairing where it lost least.
void highlight_losses(std::vector<Highlight>& list, const Standings& standings,
                      PositionsByVersion& positions) {
  std::size_t count = 0;
  for (const Standing& row : standings.rows) {
    const PairingPosition* rarest = nullptr;
    for (const PairingPosition& own : positions[row.entry.version.id]) {
      const std::uint64_t losses = own.totals().losses;
      if (losses > 0 && (!rarest || losses < rarest->totals().losses)) rarest = &own;
    }
    // An entrant with several seats "loses" even when it only comes behind itself.
    if (!rarest || !row.entry.in_roster ||
        std::ranges::count(rarest->pairing->versions, row.entry.version.id) > 1)
      continue;
    const db::StoredPairing& pairing = *rarest->pairing;
    const std::uint64_t index = first_loss(pairing, rarest->position);
    const std::int64_t id = db::round_id_of(pairing.id, index);
    const unsigned seat = seat_of(rarest->position, index % pairing.rotations, pairing.seats());
    count +=
        add_highlight(list, {Highlight::Reason::loss, row.name, {id}, "", {}, row.losses, seat});
    if (count == max_highlights_per_reason) return;
  }
}

// Gives the best entrants a round to watch even if they neither lose nor differ.
void highlight_examples(std::vector<Highlight>& list, const db::Reader& reader,
                        const Standings& standings, PositionsByVersion& positions) {
  for (const Standing& row : standings.rows) {
    if (list.size() >= 2 * max_highlights_per_reason) return;
    const std::vector<PairingPosition>& own = positions[row.entry.version.id];
    if (own.empty() || own[0].pairing->totals.outcomes.empty()) continue;
    const db::StoredPairing& pairing = *own[0].pairing;
    if (const auto round =
            typical_round(reader, pairing.id, pairing.totals.outcomes[0].first_index)) {
      add_highlight(
          list,
          {Highlight::Reason::example, row.name, {db::round_id_of(pairing.id, round->index)}});
    }
  }
}

// Each entrant's first fault of each verdict. If those are few, later faults fill the sample up.
std::vector<db::StoredFault> sample_faults(const db::Reader& reader, const Standings& standings,
                                           PositionsByVersion& positions) {
  std::vector<db::StoredFault> sample;
  std::vector<db::StoredFault> later;
  for (const Standing& row : standings.rows) {
    const std::int64_t version = row.entry.version.id;
    std::set<Verdict> seen;
    for (const PairingPosition& own : positions[version]) {
      for (const db::FaultCount& count : own.totals().faults) {
        if (sample.size() == max_sampled_faults || !seen.insert(count.verdict).second) continue;
        bool is_first = true;
        for (auto& fault : reader.faults(*own.pairing, faults_per_read, count.first_index)) {
          if (fault.version != version || fault.seat.verdict != count.verdict) continue;
          (std::exchange(is_first, false) ? sample : later).push_back(std::move(fault));
        }
      }
    }
  }
  for (db::StoredFault& fault : later) {
    if (sample.size() < min_sampled_faults) sample.push_back(std::move(fault));
  }
  return sample;
}

}  // namespace

Highlights highlights_of(const TournamentReader& source, std::uint64_t max_rounds_read) {
  const Standings standings =
      standings_of(source.reader, source.tournament,
                   source.tournament.judging ? Verdicts::none : Verdicts::answers);
  const std::vector<db::StoredPairing> pairings = source.pairings();
  PositionsByVersion positions;
  for (const db::StoredPairing& pairing : pairings) {
    for (unsigned position = 0; position < pairing.totals.positions.size(); ++position) {
      positions[pairing.versions[position]].push_back({&pairing, position});
    }
  }
  Highlights result{.comparisons = featured_comparisons(source, standings, max_rounds_read),
                    .faults = sample_faults(source.reader, standings, positions)};
  for (const Standing& row : standings.rows) result.fault_count += row.fault_count();
  highlight_differences(result.rounds, source.reader, result.comparisons.pairs);
  for (std::size_t i = 0; i < std::min(result.faults.size(), max_highlights_per_reason); ++i) {
    const auto& [id, version, seat] = result.faults[i];
    const std::string& name = source.roster.name_of(version);
    add_highlight(result.rounds, {Highlight::Reason::fault, name, {id}, "", seat.verdict});
  }
  highlight_losses(result.rounds, standings, positions);
  highlight_examples(result.rounds, source.reader, standings, positions);
  return result;
}

}  // namespace tourney::analysis
