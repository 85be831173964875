// The tournament that an answer is about.
#pragma once

#include <string>

#include "db/reader.hpp"
#include "report/roster.hpp"
#include "web/json.hpp"

namespace tourney {

struct Subject {
  Subject(const Reader& from, StoredTournament stored);

  // {id, seed, plies, seats: [{label, outcome, score, verdict}]}
  Json summary(const StoredPairing& pairing, const Round& round) const;
  Json summary(std::int64_t round_id) const;

  const Reader& reader;
  StoredTournament tournament;
  Roster roster;
};

// "win", "draw" or "loss"; "" when solo.
std::string_view outcome_of(Ranks ranks, unsigned seat, unsigned seats);
std::int64_t version_in_seat(const StoredPairing& pairing, std::uint64_t index, unsigned seat);
// {verdict, meaning, reason, signal, output, errors, dialogue}, of bounded size.
Json fault_account(const SeatRow& seat);

}  // namespace tourney
