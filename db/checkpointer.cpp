#include "db/checkpointer.hpp"

#include <sqlite3.h>

#include <csignal>

#include "core/limits.hpp"
#include "db/connection.hpp"

namespace tourney {
namespace {

constexpr std::int64_t log_worth_moving = 4 * mib;
constexpr std::int64_t longest_log = 96 * mib;

// A failure loses nothing: the pages stay in the log, and a full disk stops the writer itself.
void move_log(sqlite3* handle) {
  sqlite3_wal_checkpoint_v2(handle, nullptr, SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
}

// SQLite flushes the database only after the log's last page, which would leave it to the writer.
void flush_database(sqlite3* handle) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  if (file != nullptr && file->pMethods != nullptr) file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
}

}  // namespace

Checkpointer::Checkpointer(Connection& writer)
    : writer_(writer), page_size_(writer.value("PRAGMA page_size").value_or(0)) {
  const auto hook = [](void* context, sqlite3*, const char*, int pages) {
    auto& self = *static_cast<Checkpointer*>(context);
    self.after_commit(pages * self.page_size_);
    return SQLITE_OK;
  };
  sqlite3_wal_hook(writer.database().getHandle(), hook, this);
}

Checkpointer::~Checkpointer() {
  sqlite3_wal_hook(writer_.database().getHandle(), nullptr, nullptr);
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Checkpointer::after_commit(std::int64_t log_bytes) {
  if (log_bytes >= longest_log) {
    const std::lock_guard lock(moving_);
    move_log(writer_.database().getHandle());
  } else if (log_bytes >= log_worth_moving) {
    if (!thread_.joinable()) thread_ = std::thread(&Checkpointer::work, this);
    const std::lock_guard lock(mutex_);
    due_ = true;
    changed_.notify_one();
  }
}

void Checkpointer::work() try {
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);  // Ctrl-C must wake the main thread

  Connection connection(writer_.path(), Access::write);
  connection.script("PRAGMA synchronous = NORMAL; PRAGMA user_version");  // a read opens the log
  while (true) {
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return due_ || stopping_; });
      if (stopping_) return;
      due_ = false;
    }
    const std::lock_guard lock(moving_);
    move_log(connection.database().getHandle());
    flush_database(connection.database().getHandle());
  }
} catch (const std::exception&) {
  // Without this thread the writer moves the whole log itself.
}

}  // namespace tourney
