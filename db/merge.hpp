// Joins the files of a tournament's shards.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tourney {

struct MergeSummary {
  std::int64_t tournament = 0;  // in the target
  std::string name;
  std::uint64_t rounds_added = 0;
  std::uint64_t rounds_known = 0;    // already there, with the same result
  std::vector<std::string> missing;  // "shard 2/3 is missing", "shard 1/3 (a.db) is unfinished"
};

// Adds the latest tournament of each of `files` to `target`, which is created if need be. All or
// nothing: throws InputError for another tournament, another version of an entrant, two results for
// one round, and, unless `partial`, a shard that is missing or unfinished.
MergeSummary merge_files(const std::string& target, const std::vector<std::string>& files,
                         bool partial = false);

}  // namespace tourney
