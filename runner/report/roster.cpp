#include "report/roster.hpp"

namespace tourney {

Roster::Roster(const std::vector<StoredEntry>& entries) {
  std::map<std::string, int> uses;
  for (const StoredEntry& entry : entries) {
    if (!indexes_.emplace(entry.version.id, entries_.size()).second) continue;
    entries_.push_back(entry);
    ++uses[entry.version.name];
  }
  for (const StoredEntry& entry : entries_) {
    const bool plain = entry.current && uses[entry.version.name] == 1;
    names_.push_back(plain ? entry.version.name : entry.version.full_name());
  }
}

}  // namespace tourney
