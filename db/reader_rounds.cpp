// The functions of Reader that read rounds.
#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "db/connection.hpp"
#include "db/reader.hpp"
#include "db/round_table.hpp"
#include "db/tally_table.hpp"

namespace tourney::db {
namespace {

std::uint64_t rounds_in(const Tally& tally) {
  std::uint64_t rounds = 0;
  for (const auto& [key, cell] : tally) rounds += key.kind == TallyKind::outcome ? cell.amount : 0;
  return rounds;
}

}  // namespace

StoredRound Reader::round(std::int64_t round_id) const {
  const auto pairing = find_pairing_without_totals(round_id / round_id_stride);
  const std::uint64_t index = round_id % round_id_stride;
  const Records records = pairing ? read_rounds(pairing->id, index, index + 1) : Records{};
  if (!pairing || records.rounds.empty()) {
    const auto example = connection_.value("SELECT min(id) FROM round");
    throw InputError(fmt::format(
        "{} has no round {}{}", connection_.path(), round_id,
        example ? fmt::format("; its first is {}, and the view `results` has every id", *example)
                : ""));
  }
  StoredRound found{round_id, tournament(pairing->tournament), *pairing, {}, records.round(0)};
  found.round.files = select_files(connection_, pairing->id, index, index + 1, whole_log_name);
  const std::uint32_t seats = pairing->seats();
  connection_.expect(
      seats == found.tournament.seats || contains(found.tournament.mixed_seats, seats),
      "a pairing does not match its seats");
  for (const SeatRow& seat : found.round.seats) {
    connection_.expect(seat.seat < seats, "a seat is out of range");
  }
  for (unsigned seat = 0; seat < seats; ++seat) {
    const std::int64_t version = pairing->versions[position_of(seat, found.rotation(), seats)];
    found.seats.push_back(entry(pairing->tournament, version));
  }
  return found;
}

Records Reader::read_rounds(std::int64_t pairing, std::uint64_t first, std::uint64_t end,
                            bool replays) const {
  return select_rounds(connection_, pairing, first, end, replays);
}

std::vector<RoundFile> Reader::round_files(std::int64_t pairing, std::uint64_t index) const {
  return select_files(connection_, pairing, index, index + 1);
}

std::map<std::uint64_t, double> Reader::best_scores(const GameSetup& setup, Payoff payoff,
                                                    const std::optional<SeedKey>& key) const {
  Cursor rows = connection_.select(
      "SELECT d.id / 8 % 10000000000, max(d.score * ?1) * ?1 FROM tournament AS t"
      " CROSS JOIN pairing AS p ON p.tournament = t.id CROSS JOIN seat_detail AS d"
      " ON d.id >= p.id * 80000000000 AND d.id < (p.id + 1) * 80000000000"
      " WHERE (t.game, t.game_version, t.seats, p.settings) = (?2, ?3, 1, ?4)"
      " AND ?5 IN ('', t.key) AND d.verdict = 0 AND d.score IS NOT NULL GROUP BY 1",
      payoff == Payoff::low_score ? -1 : 1, setup.game.name, setup.game.version,
      to_json_text(setup.settings), key ? to_hex(*key) : "");
  std::map<std::uint64_t, double> best;
  for (std::uint64_t index = 0; rows.next(); rows.read(best[index])) rows.read(index);
  return best;
}

void Reader::scan_rounds(const StoredPairing& pairing,
                         const std::function<bool(const Records&)>& visit, bool replays) const {
  ReadChunkSize size(pairing.rotations);
  for (std::uint64_t first = 0;;) {
    first = first_stored(connection_, pairing.id, first, round_id_stride);
    if (first == round_id_stride) return;
    const std::uint64_t end = size.end_of_chunk(first);
    const Records chunk = read_rounds(pairing.id, first, end, replays);
    if (!visit(chunk)) return;
    size.adapt_to(chunk);
    first = end;
  }
}

std::vector<StoredFault> Reader::faults(const StoredPairing& pairing, std::size_t limit,
                                        std::uint64_t first_index) const {
  std::vector<StoredFault> faults;
  for (SeatRow& row : select_faults(connection_, pairing.id, first_index, limit)) {
    const unsigned position =
        position_of(row.seat, row.index % pairing.rotations, pairing.versions.size());
    faults.push_back(
        {round_id_of(pairing.id, row.index), pairing.versions[position], std::move(row)});
  }
  return faults;
}

std::string Reader::audit_totals(const StoredPairing& pairing) const {
  const PairingShape shape{static_cast<std::uint32_t>(pairing.versions.size()), pairing.rotations};
  Tally recounted;
  const auto count = [&](const Records& records) {
    add_to_tally(records, shape, recounted);
    return true;
  };
  scan_rounds(pairing, count, false);
  const Tally stored = load_tally(connection_, pairing.id);
  if (stored == recounted) return {};
  if (rounds_in(stored) == rounds_in(recounted)) return "its totals are not the sum of its rounds";
  return fmt::format("its totals count {}, but it has {}", plural(rounds_in(stored), "round"),
                     with_commas(rounds_in(recounted)));
}

}  // namespace tourney::db
