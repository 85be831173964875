#include "analysis/roster.hpp"

#include <map>

#include "core/errors.hpp"

namespace tourney::analysis {

Roster::Roster(const std::vector<db::StoredEntry>& entries) {
  std::map<std::string, int> uses;
  for (const db::StoredEntry& entry : entries) {
    if (!indexes_.emplace(entry.version.id, entries_.size()).second) continue;
    entries_.push_back(entry);
    ++uses[entry.version.name];
  }
  for (const db::StoredEntry& entry : entries_) {
    const bool plain = entry.in_roster && uses[entry.version.name] == 1;
    names_.push_back(plain ? entry.version.name : entry.version.full_name());
  }
  const auto plays = [](const db::StoredEntry& entry) { return entry.in_roster && !entry.failure; };
  if (std::ranges::count_if(entries_, plays) == 1)
    lone_ = std::ranges::find_if(entries_, plays) - entries_.begin();
}

std::size_t Roster::index_of(std::int64_t version) const {
  const auto found = indexes_.find(version);
  if (found != indexes_.end()) return found->second;
  throw InputError("the database is damaged: a pairing names a version that is not entered");
}

std::optional<std::size_t> Roster::find(const std::string& which) const {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const db::StoredVersion& version = entries_[i].version;
    const bool matches = (entries_[i].in_roster && which == version.name) ||
                         which == version.full_name() ||
                         (!version.label.empty() && which == version.name + "@" + version.label);
    if (matches && (!found || entries_[*found].version.number < version.number)) found = i;
  }
  return found;
}

}  // namespace tourney::analysis
