// Reads tournaments, versions, pairings and rounds from a database, even while a run writes to it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <map>
#include "db/stored_types.hpp"

namespace tourney::db {

class Connection;

// Chooses pairings by their versions.
using LineupFilter = std::function<bool(const std::vector<std::int64_t>&)>;

struct PairingScan {
  LineupFilter wants = {};  // empty: all
  bool metrics = true;      // whether the totals hold the metrics
};

// Use a Reader on one thread. It throws InputError, with a message for the user, if the file is
// damaged or lacks what is asked for. Only the `find_` functions return nothing instead.
class Reader {
 public:
  // Sees the file as it is now. The writer's log cannot be emptied meanwhile, so open one Reader
  // for each command or page. Throws if the file is missing, not ours, or from a newer release.
  explicit Reader(const std::string& path);
  // Reads through an open connection. A writer's connection also sees what is not yet committed.
  explicit Reader(Connection& connection);
  Reader(Reader&&) noexcept;
  ~Reader();

  Connection& connection() const { return connection_; }

  // In the order in which they last ran.
  std::vector<StoredTournament> tournaments() const;
  // `which` is an id, a label, a name, or "" for any. Among several, the one that ran last wins.
  StoredTournament tournament(const std::string& which) const;
  StoredTournament tournament(std::int64_t id) const;
  // By the hash of its identity, and by `key` if given.
  std::optional<StoredTournament> find_tournament(const std::string& hash,
                                                  const std::optional<SeedKey>& key) const;
  Strings finished_shards(std::int64_t tournament) const;  // "I/N", sorted as text

  std::vector<StoredVersion> versions() const;
  // `which` is "name@number", "name@label", or "name" for the newest version. If several games have
  // that name, `game` chooses; the default is the game that was played last.
  StoredVersion version(const std::string& which, const std::string& game = "") const;
  std::optional<StoredVersion> find_version(const std::string& which,
                                            const std::string& game = "") const;
  StoredVersion version(std::int64_t id) const;
  std::vector<StoredFile> files(std::int64_t version) const;  // empty unless files_kept

  // Every version that was ever entered, in order of first entry.
  std::vector<StoredEntry> entries(std::int64_t tournament) const;
  StoredEntry entry(std::int64_t tournament, std::int64_t version) const;

  // In order of id, with totals. The cost does not depend on the number of rounds. Without `bins`
  // the histograms are empty, which is much quicker for many pairings.
  std::vector<StoredPairing> pairings(std::int64_t tournament, bool bins = true) const;
  // Visits the same pairings, without histograms, and holds only a few at a time. `visit` may move
  // from its pairing. It must not list a tournament's pairings itself.
  void scan_pairings(std::int64_t tournament, const PairingScan& scan,
                     const std::function<void(StoredPairing&)>& visit) const;
  StoredPairing pairing(std::int64_t id) const;
  std::vector<StoredPairing> pairings_without_totals(std::int64_t tournament) const;
  std::optional<StoredPairing> find_pairing_without_totals(std::int64_t id) const;
  std::vector<StoredBye> byes(std::int64_t tournament) const;
  // The pairings that lack rounds, in order of id. The view `shortfalls` has the rule.
  std::vector<Shortfall> shortfalls(std::int64_t tournament) const;

  // The rest is in reader_rounds.cpp.
  StoredRound round(std::int64_t round_id) const;
  // The rounds with first <= index < end. Reading is quicker without their `replays`.
  Records read_rounds(std::int64_t pairing, std::uint64_t first, std::uint64_t end,
                      bool replays = true) const;
  // `read_rounds` leaves these out.
  std::vector<RoundFile> round_files(std::int64_t pairing, std::uint64_t index) const;
  // By case: the best score that any entrant has in a solo game of this version and settings. If
  // `key` is given, the cases are drawn from seeds, and only tournaments with that key count.
  std::map<std::uint64_t, double> best_scores(const GameSetup& setup, Payoff payoff,
                                              const std::optional<SeedKey>& key) const;
  // Visits a pairing's rounds in order, in chunks of whole cases, until `visit` returns false.
  void scan_rounds(const StoredPairing& pairing, const std::function<bool(const Records&)>& visit,
                   bool replays = true) const;
  // A pairing's first `limit` faults from the round `first_index` on. This needs no scan.
  std::vector<StoredFault> faults(const StoredPairing& pairing, std::size_t limit,
                                  std::uint64_t first_index = 0) const;
  // Says how the pairing's totals differ from the sum of its rounds; empty if they agree.
  std::string audit_totals(const StoredPairing& pairing) const;

 private:
  std::unique_ptr<Connection> owned_connection_;
  Connection& connection_;
};

}  // namespace tourney::db
