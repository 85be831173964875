// What a run uses to store its tournament, entrants, pairings and rounds, and to resume from them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/records.hpp"
#include "core/tournament.hpp"
#include "db/stored_types.hpp"

namespace tourney::db {

// Whether two are one tournament in a database.
bool has_same_identity(const Tournament& one, const Tournament& other);

class Connection;
class Writer;

struct EnrolOptions {
  bool staged = false;               // the roster, `rounds` and `stages` are part of its identity
  bool restart_if_finished = false;  // play a finished tournament again, as a new one
  std::optional<SeedKey> key;        // for a secret seed; if it is empty, a new key is drawn
  std::string shard;                 // "I/N", if this run plays only one shard
  std::string guards;                // the sandbox's protections, stored for sandboxed entrants
  // What each new version in a stored tournament adds to a ladder's budget.
  std::uint64_t rounds_per_newcomer = 0;
  std::string tuning = {};  // a hash of what `tune` searches, which is part of the identity
};

// How a tournament and its entrants are known in the database.
struct Enrolment {
  std::int64_t tournament = 0;
  SeedKey key{};
  bool is_new = true;
  unsigned stop_version = newest_stop_version;  // the one that the tournament began with
  std::vector<std::int64_t> version_ids;        // by entrant
  std::vector<std::uint32_t> version_numbers;   // by entrant, from 1
  std::uint64_t added_rounds = 0;               // to a ladder's budget, in all its runs
  // For the user: "mine changed: it is now version 3", "the seed differs from ...".
  Strings notes;
};

// Sums up a pairing's stored rounds.
struct PairingProgress {
  std::uint64_t rounds = 0;
  std::uint64_t end_index = 0;  // one past the highest; equal to `rounds` if there is no gap
  // By position: 2 for each opponent outranked in a round, 1 for each tied with.
  std::vector<std::uint64_t> points;
};

// Writes go into one open transaction, until `commit`. A full disk or a damaged file is a Failure
// that names the cause. What was committed stays intact.
class Store {
 public:
  // Creates the file if it is missing. Throws InputError, and leaves the file untouched, if it is
  // not ours, is from a newer release, or has another writer.
  explicit Store(const std::string& path);
  ~Store();  // drops what is not committed

  // Finds or adds the tournament and its entrants' versions, with their files, and makes it the
  // latest. Does not commit, so nothing is left behind if the first stage is refused. A run may
  // call it again, with another roster.
  Enrolment enrol(const Tournament& tournament, const EnrolOptions& options);
  // Finds or adds each pairing, in order, and sets its id. Later calls add more pairings, or more
  // cases, and need not wait for the earlier ones to finish. The byes are for `stage`. Commits.
  std::vector<PairingProgress> add_stage(const Tournament& tournament, const Enrolment& enrolment,
                                         std::vector<Pairing>& pairings,
                                         const std::vector<std::size_t>& byes, std::uint32_t stage);

  // Skips the rounds that are already stored, so that no round is counted twice.
  void add_rounds(std::int64_t pairing, const Records& records);
  // Call it at least once a second during a run: that shows readers that the run is alive. Throws
  // Failure if the file was moved or deleted.
  void commit();
  // Commits, and returns whether the tournament is finished: the caller has `played_all`, no write
  // was lost, and no pairing lacks rounds.
  bool end_run(std::int64_t tournament, bool played_all, bool out_of_time = false);
  // Removes the tournament if it has no rounds. Commits.
  void remove_if_empty(std::int64_t tournament);

  // Calls `edit` inside the transaction. It is for the functions of tuning_tables.hpp.
  void transact(const std::function<void(Connection&)>& edit);

  // These also see what is not yet committed.
  std::vector<StoredEntry> entries(std::int64_t tournament);
  // Of the totals, only the outcomes.
  std::vector<StoredPairing> pairings(std::int64_t tournament);
  PairingProgress progress(std::int64_t pairing);
  // One past the highest stored index in first <= index < end; `first` if there is none.
  std::uint64_t stored_end(std::int64_t pairing, std::uint64_t first, std::uint64_t end);
  Records read_rounds(std::int64_t pairing, std::uint64_t first, std::uint64_t end);
  // The sum of SeatRow::retries over the version's seats in the tournament.
  std::uint32_t retries_spent(std::int64_t tournament, std::int64_t version);

 private:
  std::unique_ptr<Writer> writer_;
  Connection& connection_;
  std::optional<std::int64_t> running_tournament_;
  Clock::time_point next_heartbeat_;
  bool must_close_old_pairings_ = false;
};

}  // namespace tourney::db
