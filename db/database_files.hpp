// A database on the disk: its file, and the -wal, -shm and -lock files beside it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/errors.hpp"

namespace tourney {

// Absolute, with links followed: SQLite keeps its other files beside the real one.
std::string real_path(const std::string& database);

// Whether we may write both the file and its folder.
bool can_write_database(const std::string& database);
bool is_disk_full(const std::string& database);
// Throws a Failure that names the file and the cause.
[[noreturn]] void fail_to_write(const std::string& database, const std::string& cause);

struct FileStatus {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;

  bool operator==(const FileStatus&) const = default;
};

// Nothing if there is no such file.
std::optional<FileStatus> file_status(const std::string& path);
// Whether `path` still leads to the file that had this status.
bool is_same_file(const std::string& path, const std::optional<FileStatus>& status);

// The database was written while we read it without locks. This does not mean that it is damaged.
struct DatabaseChanged : InputError {
  using InputError::InputError;
};

}  // namespace tourney
