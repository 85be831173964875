// File system checks on a database file, and the names of the files beside it.
#pragma once

#include <optional>
#include <string>

#include "core/disk.hpp"
#include "core/errors.hpp"

namespace tourney::db {

// The absolute path with links followed, which is where SQLite puts the -wal and -shm files.
std::string real_path(const std::string& database);

std::string lock_file_of(const std::string& database);

// The private files that `publish` keeps beside a database.
struct PublisherFiles {
  explicit PublisherFiles(const std::string& database);

  std::string secret;
  std::string links;
  std::string round_ids;
};

// Whether `path` leads to the database, or to a file beside it that no output may replace. That
// file need not exist yet: SQLite would take a stray journal for its own.
bool belongs_to_database(const std::string& path, const std::string& database);

// Whether we may write both the file and its folder.
bool can_write_database(const std::string& database);
bool is_database_disk_full(const std::string& database);
// Throws a Failure that names the file and the cause.
[[noreturn]] void fail_to_write(const std::string& database, const std::string& cause);

// Whether `path` still leads to the file that had this status.
bool is_same_file(const std::string& path, const std::optional<FileStatus>& status);

// The database was written while we read it without locks. This does not mean that it is damaged.
struct DatabaseChanged : InputError {
  using InputError::InputError;
};

}  // namespace tourney::db
