// A lock that allows one writer for each database. It is released even if the process is killed.
#pragma once

#include <fcntl.h>

#include <optional>
#include <string>

#include "core/descriptor.hpp"
#include "core/disk.hpp"

namespace tourney::db {

struct flock first_byte_lock(short type);

// The lock is on a file of its own, because closing a descriptor of the database would drop
// SQLite's locks on it.
class WriterLock {
 public:
  // Throws InputError if another writer has the lock.
  explicit WriterLock(const std::string& database);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

  // A hard link to the database would have another lock file, so this locks the database file too.
  // Call it once that file exists. Throws as the constructor does.
  void lock_database_file(const std::string& database);

 private:
  bool try_lock(const std::string& database);

  std::string path_;
  Descriptor file_;
  std::optional<FileStatus> status_;
  int database_ = -1;  // never closed, because that would drop SQLite's locks
};

// Whether a process holds the lock. Returns nothing if we may not open the lock file.
std::optional<bool> has_writer(const std::string& database);

}  // namespace tourney::db
