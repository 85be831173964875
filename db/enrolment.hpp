// Finds or adds tournaments, versions and pairings by what they are, for a run and for a merge.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "db/store.hpp"
#include "db/stored.hpp"

namespace tourney {

class Connection;

// Ids and version numbers in it are ignored.
struct Enrolling {
  std::vector<StoredEntry> entries;
  std::optional<std::size_t> opponent;  // into `entries`
  // Asked only for a version that is new to the file.
  std::function<std::vector<StoredFile>(std::size_t entry)> files_of;
};

// The last run with that identity, and with `key` if one is given.
std::optional<StoredTournament> find_tournament(Connection& connection, const std::string& hash,
                                                const std::optional<Key>& key);
// The last run of that name.
std::optional<StoredTournament> find_namesake(Connection& connection, const std::string& name);

// Adds `tournament` if its id is 0, and otherwise updates it. Either way it becomes the latest.
Enrolment save_tournament(Connection& connection, const StoredTournament& tournament,
                          const Enrolling& roster);

struct SavedPairing {
  std::int64_t id = 0;
  bool is_new = true;
};
SavedPairing save_pairing(Connection& connection, const StoredPairing& pairing,
                          const std::string& settings_json);
void save_bye(Connection& connection, std::int64_t tournament, const StoredBye& bye);
void save_finished_shard(Connection& connection, std::int64_t tournament, const std::string& shard);

}  // namespace tourney
