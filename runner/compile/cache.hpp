// The cache of entrants' files and builds, under $XDG_CACHE_HOME/tourney. A cached folder never
// changes. A problem with the cache throws Failure, since no entrant is to blame.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/cache_location.hpp"
#include "core/entrant.hpp"
#include "core/files.hpp"

namespace tourney::compile {

using FillFolder = std::function<void(const fs::path&)>;

// The folder that holds the cached folders. The first call makes it.
const fs::path& cache_entries();

// Returns the folder for `key`. If it is missing or damaged, `fill` writes its contents, while
// other threads and runs that need it wait. If `fill` throws, nothing is kept.
fs::path cached_folder(const std::string& key, const FillFolder& fill);
// Returns an empty path if `path` is not in the cache.
fs::path cached_folder_containing(const std::string& path);

// Returns a cached folder with copies of `files`, checked against their hashes, and points each
// file's `path` at its copy. `write` puts the bytes of files[index] at a path.
fs::path snapshot(std::vector<EntrantFile>& files,
                  const std::function<void(std::size_t index, const fs::path&)>& write);

// An empty folder on the cache's disk. The destructor removes it.
class CacheScratch {
 public:
  CacheScratch();
  CacheScratch(const CacheScratch&) = delete;
  CacheScratch& operator=(const CacheScratch&) = delete;
  ~CacheScratch();
  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Tries to allocate the bytes, since there is no other way to see a quota.
bool cache_has_room(std::uint64_t bytes);
// False on a file system that is mounted noexec.
bool may_run_programs(const std::string& folder);

}  // namespace tourney::compile
