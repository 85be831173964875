#include "analysis/round_search.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace tourney::analysis {
namespace {

constexpr std::size_t rounds_per_page = 50;
constexpr std::uint64_t rounds_per_search_read = 4096;
constexpr auto search_time_limit = std::chrono::milliseconds(200);
constexpr std::size_t max_same_seed_rounds = 12;
constexpr std::size_t max_roster_searched = 100;

// The rounds table has no index for this search, because one would slow every run. So the totals
// narrow the range, faults are found by their own index, and the rest is scanned.
class RoundSearch {
 public:
  RoundSearch(const TournamentReader& source, const RoundFilter& filter)
      : source_(source), filter_(filter) {}

  // Searches a pairing from index `from`. If it stops early, returns the index at which to
  // continue.
  std::optional<std::uint64_t> search(const db::StoredPairing& pairing, std::uint64_t from) {
    const auto [first, end] = candidate_range(pairing);
    for (std::uint64_t index = std::max(from, first); index < end;) {
      if (is_full() || (has_read_ && Clock::now() > deadline_)) return index;
      has_read_ = true;
      if (wants_fault()) {
        const std::vector<db::StoredFault> faults = source_.reader.faults(pairing, 1, index);
        if (faults.empty()) break;
        index = faults.front().seat.index;
      }
      index = scan(pairing, index, wants_fault() ? rounds_per_page : rounds_per_search_read);
    }
    return std::nullopt;
  }

  std::vector<RoundSummary> found;

 private:
  bool is_full() const { return found.size() >= rounds_per_page; }
  bool wants_fault() const { return !filter_.verdict.empty() && filter_.verdict != "OK"; }
  bool wants(Verdict verdict) const {
    if (filter_.verdict == "fault") return verdict != Verdict::ok;
    return filter_.verdict.empty() || filter_.verdict == code_of(verdict);
  }
  bool wants(const db::StoredPairing& pairing, unsigned rotation, Ranks ranks,
             unsigned seat) const {
    return (filter_.outcome.empty() ||
            filter_.outcome == seat_outcome(ranks, seat, pairing.seats())) &&
           (!filter_.version || filter_.version == version_in_seat(pairing, rotation, seat));
  }

  // The indexes [first, end) outside which, by the totals, no round matches.
  std::pair<std::uint64_t, std::uint64_t> candidate_range(const db::StoredPairing& pairing) const {
    std::uint64_t first = max_rounds;
    std::uint64_t end = 0;
    for (const db::OutcomeCount& outcome : pairing.totals.outcomes) {
      for (unsigned seat = 0; seat < pairing.seats(); ++seat) {
        if (!wants(pairing, outcome.rotation, outcome.ranks, seat)) continue;
        std::uint64_t first_fault = wants_fault() ? max_rounds : 0;
        const unsigned position = position_of(seat, outcome.rotation, pairing.seats());
        for (const db::FaultCount& fault : pairing.totals.positions.at(position).faults) {
          if (wants(fault.verdict)) first_fault = std::min(first_fault, fault.first_index);
        }
        first = std::min(first, std::max(first_fault, outcome.first_index));
        end = std::max(end, outcome.last_index + 1);
      }
    }
    return {first, end};
  }

  bool matches(const db::StoredPairing& pairing, const Records& records,
               const RoundRow& row) const {
    for (unsigned seat = 0; seat < pairing.seats(); ++seat) {
      if (!wants(pairing, row.index % pairing.rotations, row.ranks, seat)) continue;
      Verdict verdict = Verdict::ok;
      for (const SeatRow& detail : records.seats_of(row)) {
        if (detail.seat == seat) verdict = detail.verdict;
      }
      if (wants(verdict)) return true;
    }
    return false;
  }

  // Returns the first index that it did not examine.
  std::uint64_t scan(const db::StoredPairing& pairing, std::uint64_t first, std::uint64_t count) {
    const Records records = source_.reader.read_rounds(pairing.id, first, first + count, false);
    for (std::size_t i = 0; i < records.rounds.size(); ++i) {
      if (is_full()) return records.rounds[i].index;
      if (matches(pairing, records, records.rounds[i])) {
        found.push_back(source_.summary(pairing, records.round(i)));
      }
    }
    return first + count;
  }

  const TournamentReader& source_;
  const RoundFilter& filter_;
  bool has_read_ = false;
  Clock::time_point deadline_ = Clock::now() + search_time_limit;
};

}  // namespace

SearchResult search_rounds(const TournamentReader& source, const RoundFilter& filter,
                           std::int64_t from) {
  const std::string& outcome = filter.outcome;
  if (!outcome.empty() && outcome != "win" && outcome != "draw" && outcome != "loss") {
    throw InputError("an outcome is win, draw or loss, not \"" + outcome + "\"");
  }
  if (!filter.verdict.empty() && filter.verdict != "fault" && !verdict_from(filter.verdict)) {
    throw InputError("there is no verdict \"" + filter.verdict + "\"");
  }
  const std::vector<db::StoredPairing> pairings = source.pairings();
  RoundSearch search(source, filter);
  for (const db::StoredPairing& pairing : pairings) {
    if (pairing.id < from / round_id_stride) continue;
    const std::int64_t first = std::max<std::int64_t>(0, from - db::round_id_of(pairing.id, 0));
    if (const auto stopped = search.search(pairing, first)) {
      return {std::move(search.found), db::round_id_of(pairing.id, *stopped)};
    }
  }
  return {std::move(search.found)};
}

std::vector<RoundSummary> rounds_on_same_seed(const TournamentReader& source,
                                              const db::StoredRound& stored) {
  std::vector<RoundSummary> found;
  const auto add = [&](const db::StoredPairing& pairing, unsigned rotation) {
    if (found.size() >= max_same_seed_rounds) return;
    const std::uint64_t index = stored.case_index() * pairing.rotations + rotation;
    const Records records = source.reader.read_rounds(pairing.id, index, index + 1, false);
    if (!records.rounds.empty()) found.push_back(source.summary(pairing, records.round(0)));
  };
  for (unsigned rotation = 0; rotation < stored.pairing.rotations; ++rotation) {
    if (rotation != stored.rotation()) add(stored.pairing, rotation);
  }
  if (source.roster.size() > max_roster_searched) return found;
  const std::vector<db::StoredPairing> pairings = source.pairings();
  const SeedKey key = source.tournament.key_of_stage(stored.pairing.stage);
  for (auto other = pairings.rbegin(); other != pairings.rend(); ++other) {
    if (other->id == stored.pairing.id || other->settings != stored.pairing.settings ||
        other->seats() != stored.pairing.seats())
      continue;
    // Each table of a ladder has its own seeds.
    if (source.tournament.key_of_stage(other->stage) != key) continue;
    for (unsigned rotation = 0; rotation < other->rotations; ++rotation) {
      unsigned changed = 0;
      for (unsigned seat = 0; seat < stored.seats.size(); ++seat) {
        changed += version_in_seat(*other, rotation, seat) != stored.seats[seat].version.id;
      }
      if (changed == 1) add(*other, rotation);
    }
  }
  return found;
}

}  // namespace tourney::analysis
