#include "compile/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "compile/manifest.hpp"
#include "core/descriptor.hpp"
#include "core/disk.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/interrupt.hpp"
#include "sources/names.hpp"

namespace tourney::compile {
namespace {

Descriptor open_lock(const fs::path& path) {
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock) throw_cache_failure(fmt::format("{}: {}", path.string(), std::strerror(errno)));
  return lock;
}

void wait_for_lock(const Descriptor& lock, int kind) {
  while (flock(lock.get(), kind) != 0) {
    if (errno != EINTR) throw_errno("lock the cache");
    throw_if_interrupted();
  }
}

// A build or a player may have left folders that are too deep to remove. We move those into
// `entries`, where they are out of the way and a later prune tries again.
void discard_from_cache(const fs::path& path, const fs::path& entries) {
  std::error_code error;
  remove_tree(path, error);
  std::string leftover = entries / "old-XXXXXX";
  if (error && path.parent_path() != entries && mkdtemp(leftover.data()) != nullptr) {
    rename(path, leftover, error);
  }
}

void prune_cache(const fs::path& entries) {
  const auto oldest = fs::file_time_type::clock::now() - max_unused_age;
  std::error_code ignored;
  for (const fs::path& entry : fs::directory_iterator(entries)) {
    const fs::path manifest = manifest_path(entry / "files");
    if (last_write_time(manifest, ignored) >= oldest) continue;
    remove(manifest, ignored);
    discard_from_cache(entry, entries);
  }
}

// Every run holds a shared lock on the cache, so a run prunes only when no other run is active.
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

void refill(const fs::path& folder, const FillFolder& fill) {
  remove_all(manifest_path(folder));
  discard_from_cache(folder, cache_entries());
  // Players outside the sandbox work in copies, in ".copies". If that is a folder it stays, since
  // another run may hold a lock in it.
  std::error_code ignored;
  if (!is_folder(folder.string() + ".copies")) fs::remove(folder.string() + ".copies", ignored);
  if (!create_directory(folder)) throw_cache_failure("cannot empty " + folder.string());
  try {
    fill(folder);
  } catch (...) {
    discard_from_cache(folder, cache_entries());
    throw;
  }
  try {
    write_manifest(folder);
  } catch (const InputError& error) {
    throw_cache_failure(error.what());
  }
}

}  // namespace

const fs::path& cache_entries() try {
  static const OpenCache cache;
  return cache.entries;
} catch (const fs::filesystem_error& error) {
  throw_cache_failure(error.what());
}

// The folder is filled at its final path, since a build may record that path. The manifest is
// written last, and marks the folder as complete.
fs::path cached_folder(const std::string& key, const FillFolder& fill) try {
  const fs::path entry = cache_entries() / key;
  fs::path folder = entry / "files";
  create_directories(entry);
  const Descriptor lock = open_lock(entry / "lock");
  wait_for_lock(lock, LOCK_EX);
  if (!is_intact(folder)) refill(folder, fill);
  last_write_time(manifest_path(folder), fs::file_time_type::clock::now());
  return folder;
} catch (const fs::filesystem_error& error) {
  if (error.code() == std::errc::filename_too_long) throw InputError("a file's path is too long");
  throw_cache_failure(error.what());
}

fs::path cached_folder_containing(const std::string& path) {
  for (fs::path folder = path; folder.is_absolute() && folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder.filename() == "files" &&
        folder.parent_path().parent_path().filename() == "entrants" &&
        is_within(folder, cache_entries())) {
      return folder;
    }
  }
  return {};
}

CacheScratch::CacheScratch() : path_(cache_entries() / "scratch-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw_cache_failure(std::strerror(errno));
}

CacheScratch::~CacheScratch() { discard_from_cache(path_, fs::path(path_).parent_path()); }

bool cache_has_room(std::uint64_t bytes) {
  if (is_disk_full(cache_entries(), bytes)) return false;
  std::string path = cache_entries() / "room-XXXXXX";
  const Descriptor file(mkostemp(path.data(), O_CLOEXEC));
  if (!file) return false;
  unlink(path.c_str());
  rlimit file_size_limit{};
  getrlimit(RLIMIT_FSIZE, &file_size_limit);
  const auto size = static_cast<off_t>(std::min<std::uint64_t>(bytes, file_size_limit.rlim_cur));
  const int error = posix_fallocate(file.get(), 0, size);
  return error != ENOSPC && error != EDQUOT && error != EIO;
}

bool may_run_programs(const std::string& folder) {
  struct statvfs disk {};
  return statvfs(folder.c_str(), &disk) != 0 || (disk.f_flag & ST_NOEXEC) == 0;
}

fs::path snapshot(std::vector<EntrantFile>& files,
                  const std::function<void(std::size_t, const fs::path&)>& write) {
  std::string contents = "writable files";  // a fixed prefix of the key
  for (const EntrantFile& file : files) {
    if (file.name.starts_with('/') || sources::count_parent_steps(file.name) > 0) {
      throw InputError(fmt::format("its file {} lies outside its folder", file.name));
    }
    contents += '\0' + file.name + '\0' + file.hash + (file.executable ? "x" : "-");
  }
  fs::path folder = cached_folder(hash_of(contents), [&](const fs::path& into) {
    for (std::size_t index = 0; index < files.size(); ++index) {
      const EntrantFile& file = files[index];
      const fs::path copy = into / file.name;
      create_directories(copy.parent_path());
      write(index, copy);
      permissions(copy, static_cast<fs::perms>(file.executable ? 0755 : 0644));
      if (hash_of_file(copy) != file.hash) {
        throw InputError(fmt::format("{} is damaged, or changed while it was read", file.name));
      }
    }
  });
  for (EntrantFile& file : files) file.path = folder / file.name;
  return folder;
}

}  // namespace tourney::compile
