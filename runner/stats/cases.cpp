#include "stats/cases.hpp"

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>

namespace tourney::stats {
namespace {

// The seats that `positions` take in one rotation.
SeatMask rotated(SeatMask positions, unsigned rotation, unsigned seats) {
  return (positions << rotation | positions >> (seats - rotation)) & all_seats(seats);
}

}  // namespace

unsigned Side::max_points() const {
  return 2 * rotations * std::popcount(own) * std::popcount(rivals);
}

unsigned Side::points_in(Ranks ranks, unsigned rotation) const {
  unsigned points = 0;
  for (SeatMask mine = rotated(own, rotation, seats); mine != 0; mine &= mine - 1) {
    const unsigned rank = rank_of(ranks, std::countr_zero(mine));
    for (SeatMask others = rotated(rivals, rotation, seats); others != 0; others &= others - 1) {
      const unsigned other = rank_of(ranks, std::countr_zero(others));
      points += unsigned{rank < other} + unsigned{rank <= other};
    }
  }
  return points;
}

std::vector<CaseResult> results_by_case(const Records& records, const Side& side) {
  const std::vector<RoundRow>& rounds = records.rounds;
  const unsigned own_rows = side.rotations * std::popcount(side.own);
  std::vector<CaseResult> results;
  results.reserve(rounds.size() / side.rotations);
  auto row = records.seats.begin();
  for (std::uint32_t at = 0; at + side.rotations <= rounds.size(); ++at) {
    const std::uint64_t first = rounds[at].index;
    const std::uint64_t last = first + side.rotations - 1;
    if (first % side.rotations != 0 || rounds[at + side.rotations - 1].index != last) continue;
    CaseResult& result = results.emplace_back(CaseResult{first / side.rotations, at});
    for (unsigned rotation = 0; rotation < side.rotations; ++rotation) {
      result.points += side.points_in(rounds[at + rotation].ranks, rotation);
    }
    double sum = 0;
    double clean_sum = 0;
    unsigned scored = 0;
    unsigned clean = 0;
    for (; row != records.seats.end() && row->index <= last; ++row) {
      if (row->index < first) continue;
      if ((rotated(side.own, row->index - first, side.seats) >> row->seat & 1U) == 0) continue;
      result.faults += row->verdict != Verdict::ok;
      if (!row->score) continue;
      ++scored;
      sum += *row->score;
      result.recorded.add(*row->score);
      if (row->verdict != Verdict::ok) continue;
      ++clean;
      clean_sum += *row->score;
    }
    if (scored == own_rows) result.score = sum / scored;
    result.recorded.lacks_some = scored < own_rows;
    if (clean > 0) result.clean_score = clean_sum / clean;
    result.failed = static_cast<double>(own_rows - clean) / own_rows;
    at += side.rotations - 1;
  }
  return results;
}

bool DistinctGames::is_full() const {
  return games() >= (replay_bytes_ > 32 * mib ? max_counted : limit_);
}

void DistinctGames::add(const Records& records) {
  rounds_ += records.rounds.size();
  for (const RoundRow& round : records.rounds) {
    if (is_full()) return;
    replay_bytes_ += records.replay_of(round).size();
    std::size_t game = std::hash<std::string_view>{}(records.replay_of(round));
    // A round without recorded moves may be unlike any other, so it counts as a new game.
    boost::hash_combine(game, round.plies == 0 ? round.index : round.index % rotations_);
    boost::hash_combine(game, round.plies);
    boost::hash_combine(game, round.ranks);
    for (const SeatRow& seat : records.seats_of(round)) {
      if (seat.score) boost::hash_combine(game, *seat.score);
    }
    const auto place = std::ranges::lower_bound(games_, game);
    if (place != games_.end() && *place == game) continue;
    if (games_.size() == rotations_) first_new_case_ = round.index / rotations_;
    games_.insert(place, game);
  }
}

}  // namespace tourney::stats
