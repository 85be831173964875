#include "roster/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "core/descriptor.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/interrupt.hpp"
#include "roster/file_set.hpp"

namespace tourney {
namespace fs = std::filesystem;

namespace {

constexpr std::chrono::days kept_unused{30};

fs::path cache_location() {
  const char* chosen = std::getenv("XDG_CACHE_HOME");
  if (chosen != nullptr && *chosen == '/') return fs::path(chosen) / "tourney";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return fs::path(home) / ".cache" / "tourney";
  throw InputError("there is no folder for the cache: set HOME or XDG_CACHE_HOME");
}

Descriptor open_lock(const fs::path& path) {
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock) fail_system("open " + path.string());
  return lock;
}

void wait_for_lock(const Descriptor& lock, int kind) {
  while (flock(lock.get(), kind) != 0) {
    if (errno != EINTR) fail_system("lock the cache");
    throw_if_interrupted();
  }
}

void prune_cache(const fs::path& entries) {
  const auto oldest = fs::file_time_type::clock::now() - kept_unused;
  std::error_code ignored;
  for (const fs::path& entry : fs::directory_iterator(entries)) {
    if (last_write_time(entry / "ready", ignored) >= oldest) continue;
    remove(entry / "ready", ignored);
    remove_all(entry, ignored);
  }
}

// Every run holds a shared lock on the cache, so pruning happens only when no other is going on.
struct OpenCache {
  OpenCache() {
    const fs::path root = cache_location();
    create_directories(root / "entrants");
    entries = canonical(root / "entrants");
    permissions(entries, fs::perms::owner_all);
    lock = open_lock(root / "lock");
    if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) prune_cache(entries);
    wait_for_lock(lock, LOCK_SH);
  }

  fs::path entries;
  Descriptor lock;
};

}  // namespace

// It is filled where it will stay, since a build may note its own path; "ready" comes last.
fs::path cached_folder(const std::string& key, const FillFolder& fill) try {
  static const OpenCache cache;
  const fs::path entry = cache.entries / key;
  fs::path folder = entry / "files";
  create_directories(entry);
  const Descriptor lock = open_lock(entry / "lock");
  wait_for_lock(lock, LOCK_EX);
  if (!exists(entry / "ready")) {
    remove_all(folder);
    create_directory(folder);
    fill(folder);
    write_file(entry / "ready", "");
  }
  last_write_time(entry / "ready", fs::file_time_type::clock::now());
  return folder;
} catch (const fs::filesystem_error& error) {
  throw Failure(fmt::format("cannot use the cache, which XDG_CACHE_HOME moves: {}", error.what()));
}

void copy_from_path(const EntrantFile& file, const fs::path& to) { fs::copy_file(file.path, to); }

fs::path snapshot(std::vector<EntrantFile>& files, const WriteFile& write) {
  std::string contents = "writable files";
  for (const EntrantFile& file : files) {
    const fs::path name = file.name;
    if (name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0) {
      throw InputError(fmt::format("its file {} lies outside its folder", file.name));
    }
    contents += '\0' + file.name + '\0' + file.hash + (file.executable ? "x" : "-");
  }
  fs::path folder = cached_folder(hash_of(contents), [&](const fs::path& into) {
    for (const EntrantFile& file : files) {
      const fs::path copy = into / file.name;
      create_directories(copy.parent_path());
      write(file, copy);
      permissions(copy, static_cast<fs::perms>(file.executable ? 0755 : 0644));
      if (hash_of_file(copy) != file.hash) {
        throw InputError(fmt::format("{} is damaged, or changed while it was read", file.name));
      }
    }
  });
  for (EntrantFile& file : files) file.path = folder / file.name;
  return folder;
}

}  // namespace tourney
