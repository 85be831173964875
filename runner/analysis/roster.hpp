// The versions in a stored tournament, and the names under which they are shown.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "db/stored_types.hpp"

namespace tourney::analysis {

class Roster {
 public:
  // A version that is given twice keeps its first entry.
  explicit Roster(const std::vector<db::StoredEntry>& entries);

  const std::vector<db::StoredEntry>& entries() const { return entries_; }
  std::size_t size() const { return entries_.size(); }
  bool has(std::int64_t version) const { return indexes_.contains(version); }
  std::size_t index_of(std::int64_t version) const;  // throws InputError if it has none
  std::int64_t id_at(std::size_t index) const { return entries_[index].version.id; }
  const db::StoredEntry& entry(std::int64_t version) const { return entries_[index_of(version)]; }
  // The index of "mine" (the newest of its current versions), "mine@1" or "mine@label".
  std::optional<std::size_t> find(const std::string& which) const;
  // "mine", or "mine@2" if it is an old version or others have its name.
  const std::string& name_of(std::int64_t version) const { return names_[index_of(version)]; }

  bool are_current(const std::vector<std::int64_t>& versions) const {
    return std::ranges::all_of(versions, [&](std::int64_t id) { return entry(id).in_roster; });
  }
  // The index of the only current entrant that can play, if there is no other.
  std::optional<std::size_t> lone() const { return lone_; }
  // Whether the rounds of a table count in the standing of `version`. Rounds against an earlier
  // version count only for that version, since later entrants had no chance to play them. A lone
  // entrant has nobody to be unfair to.
  bool counts_for(std::int64_t version, const std::vector<std::int64_t>& table) const {
    return !entry(version).in_roster || are_current(table) || index_of(version) == lone_;
  }

 private:
  std::vector<db::StoredEntry> entries_;
  Strings names_;
  std::unordered_map<std::int64_t, std::size_t> indexes_;
  std::optional<std::size_t> lone_;
};

}  // namespace tourney::analysis
