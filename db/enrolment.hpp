// Writes tournaments, versions, entries and pairings, for a run and for a merge. Where an equal row
// is stored already, that row is reused.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "db/store.hpp"
#include "db/stored_types.hpp"

namespace tourney::db {

class Connection;

// All numbers in it are indexes into `entries`.
struct RosterToSave {
  std::vector<StoredEntry> entries;  // their ids and version numbers are ignored
  std::vector<std::size_t> opponents;
  // Called only for a version that is new to the file. A file needs no bytes if `has_content` is
  // true for its hash.
  using HasContent = std::function<bool(const std::string& hash)>;
  std::function<std::vector<StoredFile>(std::size_t entry, const HasContent& has_content)> files_of;
  // The entries that the user named as stored versions, such as mine@3. They have not "changed".
  std::set<std::size_t> named_by_version = {};
};

// The entry in the roster that has the name of `version`, and if possible its hash; or null.
const StoredEntry* find_in_roster(const std::vector<StoredEntry>& entries,
                                  const StoredVersion& version);

// Adds `tournament` if its id is 0, and otherwise updates it. Either way it becomes the latest, and
// `roster` replaces its roster.
Enrolment save_tournament(Connection& connection, const StoredTournament& tournament,
                          const RosterToSave& roster);

// Saves the pairings of one stage or file. New pairings get rising ids, so they keep their order.
class PairingSaver {
 public:
  PairingSaver(Connection& connection, std::size_t max_count);

  // Sets the pairing's id, and returns whether it is new. Throws InputError if no id is left.
  bool save(StoredPairing& pairing, const std::string& settings_json);

 private:
  std::int64_t take_id();

  Connection& connection_;
  std::int64_t highest_old_id_;
  std::int64_t last_taken_;
};

void save_bye(Connection& connection, std::int64_t tournament, const StoredBye& bye);
void save_finished_shard(Connection& connection, std::int64_t tournament, const std::string& shard);
// Marks the tournament as finished or interrupted. Readers trust the mark: count the rounds first.
void save_state(Connection& connection, std::int64_t tournament, bool finished);

}  // namespace tourney::db
