#include "db/connection.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "core/errors.hpp"

namespace tourney {
namespace {

constexpr int busy_timeout_ms = 10'000;

// SQLite follows links, and keeps its log beside the real file.
std::filesystem::path real_file(const std::string& path) {
  std::error_code error;
  const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  return error ? std::filesystem::absolute(path) : real;
}

bool has_log(const std::string& path) {
  return ::access((real_file(path).string() + "-wal").c_str(), F_OK) == 0;
}

bool can_write_beside(const std::string& path) {
  return ::access(path.c_str(), W_OK) == 0 &&
         ::access(real_file(path).parent_path().c_str(), W_OK) == 0;
}

// Always a URI, so that no file's name is taken for one, or for ":memory:".
std::string uri_of(const std::string& path) {
  std::string uri = "file://";
  for (const char letter : real_file(path).string()) {
    const bool special = letter == '%' || letter == '?' || letter == '#';
    uri += special ? fmt::format("%{:02X}", int{letter}) : std::string(1, letter);
  }
  return uri;
}

// A read-only connection makes the -wal and -shm files, but cannot remove them. The last writable
// connection to close does.
void remove_unused_log(const std::string& path) {
  sqlite3* handle = nullptr;
  sqlite3_open_v2(uri_of(path).c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, nullptr);
  sqlite3_exec(handle, "PRAGMA user_version", nullptr, nullptr, nullptr);
  sqlite3_close(handle);
}

}  // namespace

bool Cursor::next() try {
  column_ = 0;
  return statement_.executeStep();
} catch (const SQLite::Exception& error) {
  connection_.fail(error);
}

Connection::Connection(const std::string& path, Access access)
    : path_(path), access_(access), had_log_(has_log(path)) {
  const bool reading = access == Access::read;
  const int mode = reading ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  // Without a log there is no writer, and where we could not clear one away we do not make one.
  const bool frozen = reading && !had_log_ && !can_write_beside(path);
  try {
    database_.emplace(uri_of(path) + (frozen ? "?immutable=1" : ""),
                      mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, busy_timeout_ms);
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
  sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
}

Connection::~Connection() {
  statements_.clear();
  database_.reset();
  if (access_ == Access::read && !had_log_ && has_log(path_)) remove_unused_log(path_);
}

void Connection::script(const std::string& sql) try {
  database_->exec(sql);
} catch (const SQLite::Exception& error) {
  fail(error);
}

SQLite::Statement& Connection::prepared(std::string_view sql) try {
  const auto found = statements_.find(sql);
  if (found != statements_.end()) return found->second;
  const std::string text(sql);
  return statements_.try_emplace(text, *database_, text).first->second;
} catch (const SQLite::Exception& error) {
  fail(error);
}

void Connection::fail(const SQLite::Exception& error) const {
  const int code = error.getErrorCode() & 0xff;
  const int cause = sqlite3_system_errno(database_->getHandle());
  if (code == SQLITE_NOTADB) throw InputError(path_ + " is not a tourney database");
  if (code == SQLITE_BUSY) throw InputError(path_ + " is locked by another program");
  if (code == SQLITE_READONLY || code == SQLITE_CANTOPEN) {
    throw InputError(fmt::format("{}: {}", path_, error.what()));
  }
  if (access_ == Access::read && (code == SQLITE_CORRUPT || code == SQLITE_ERROR)) {
    expect(false, error.what());
  }
  if (access_ == Access::write && (code == SQLITE_FULL || code == SQLITE_IOERR)) {
    const bool full = code == SQLITE_FULL || cause == ENOSPC;
    throw Failure(fmt::format(
        "cannot write {}: {}. What was committed is intact: make room, then repeat the command",
        path_,
        full         ? "the disk is full"
        : cause == 0 ? error.what()
                     : std::strerror(cause)));
  }
  throw Failure(fmt::format("{}: {}", path_, error.what()));
}

void Connection::expect(bool sound, std::string_view damage) const {
  if (!sound) throw InputError(fmt::format("{} is damaged: {}", path_, damage));
}

}  // namespace tourney
