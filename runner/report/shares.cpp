#include "report/shares.hpp"

#include "db/tally.hpp"
#include "stats/cases.hpp"

namespace tourney {
namespace {

// The totals say whether all cases ended alike; if so, the first few say whether they went alike.
bool plays_one_game(const Reader& reader, const StoredPairing& pairing) {
  constexpr std::uint64_t cases_looked_at = 32;
  const PairingTotals& totals = pairing.totals;
  if (totals.rounds <= pairing.rotations || totals.outcomes.size() > pairing.rotations)
    return false;
  const Measure& score = totals.sides.at(0).score;
  if (pairing.rotations == 1 && score.count > 0 && score.min != score.max) return false;
  Variety variety(pairing.rotations);
  const std::uint64_t first = totals.outcomes.at(0).first_index;
  variety.add(reader.read(pairing.id, first, first + cases_looked_at * pairing.rotations));
  return variety.repeats();
}

// The positions that fall in each group.
std::map<GroupKey, Seats> positions_by_group(const Slice& slice, Sighting sighting) {
  std::map<GroupKey, Seats> groups;
  for (; sighting.position < sighting.pairing.versions.size(); ++sighting.position) {
    if (const auto key = slice.group_of(sighting)) groups[*key] |= 1U << sighting.position;
  }
  return groups;
}

void share_out_rounds(const Reader& reader, const StoredPairing& pairing, bool repeats,
                      const Slice& slice, std::map<GroupKey, ShareGroup>& groups) {
  using Destination = std::pair<GroupKey, Seats>;
  const Seating seating{static_cast<std::uint32_t>(pairing.versions.size()), pairing.rotations};
  std::map<Destination, Tally> tallies;
  const auto sort_piece = [&](const Records& records) {
    std::map<Destination, Records> pieces;
    for (std::size_t i = 0; i < records.rounds.size(); ++i) {
      for (const auto& place :
           positions_by_group(slice, {pairing, 0, &records, &records.rounds[i]})) {
        pieces[place].add(records.round(i));
        ++groups[place.first].rounds;
      }
      slice.check_group_count(groups.size());
    }
    for (const auto& [place, piece] : pieces) {
      count_rounds(piece, seating, tallies[place]);
    }
    return true;
  };
  reader.scan(pairing, sort_piece, false);
  for (const auto& [place, tally] : tallies) {
    auto totals = std::make_unique<PairingTotals>();
    totals->sides.resize(seating.seats);
    for (const auto& [key, cell] : tally) add_to_totals(key, cell, *totals);
    groups[place.first].shares.push_back({&pairing, place.second, repeats, std::move(totals)});
  }
}

}  // namespace

std::map<GroupKey, ShareGroup> share_out(const Reader& reader,
                                         const std::vector<const StoredPairing*>& pairings,
                                         const Slice& slice) {
  std::map<GroupKey, ShareGroup> groups;
  for (const StoredPairing* pairing : pairings) {
    if (pairing->totals.rounds == 0) continue;
    const bool repeats = plays_one_game(reader, *pairing);
    if (slice.needs_rounds()) {
      share_out_rounds(reader, *pairing, repeats, slice, groups);
      continue;
    }
    for (const auto& [key, positions] : positions_by_group(slice, {*pairing})) {
      groups[key].shares.push_back({pairing, positions, repeats});
      groups[key].rounds += pairing->totals.rounds;
    }
    slice.check_group_count(groups.size());
  }
  return groups;
}

}  // namespace tourney
