// Moves the write-ahead log into the database on a thread of its own, so that the writer does not
// wait for the disk.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace tourney {

class Connection;

// The log starts over only if all of it has been moved when a transaction begins, which a busy
// writer never allows. So once the log is long, the writer moves the last pages itself.
class Checkpointer {
 public:
  explicit Checkpointer(Connection& writer);
  Checkpointer(const Checkpointer&) = delete;
  Checkpointer& operator=(const Checkpointer&) = delete;
  ~Checkpointer();

 private:
  void after_commit(std::int64_t log_bytes);
  void work();

  Connection& writer_;
  std::int64_t page_size_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool due_ = false;
  bool stopping_ = false;
  std::mutex moving_;
  std::thread thread_;  // started when first needed: a small run has none
};

}  // namespace tourney
