// Has a game write stored rounds in one of its own formats, which other programs read.
#pragma once

#include <functional>
#include <string>

#include "analysis/tournament_reader.hpp"
#include "worker/worker_client.hpp"

namespace tourney::analysis {

class RoundExport {
 public:
  using Write = std::function<void(const std::string& text)>;

  // `game` must be safe to load. Throws InputError if it lacks the format.
  RoundExport(const db::Reader& reader, db::StoredTournament tournament, GameSpec game,
              const std::string& format);

  // Both return the number of rounds.
  std::uint64_t write_all(const Write& write);
  std::uint64_t write_one(const db::StoredRound& round, const Write& write);

 private:
  std::string text_of(const db::StoredPairing& pairing, const Records& records);

  TournamentReader source_;
  GameSpec game_;
  std::string format_;
  worker::WorkerClient client_;
  std::uint64_t rounds_ = 0;
};

}  // namespace tourney::analysis
