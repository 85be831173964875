// What all that change a database share: the lock, one open transaction, and totals kept in step.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "db/checkpointer.hpp"
#include "db/connection.hpp"
#include "db/tally.hpp"
#include "db/writer_lock.hpp"

namespace tourney {

class Writer {
 public:
  // Creates or updates the file. Throws InputError as Store's constructor does.
  explicit Writer(const std::string& path);

  // Calls `edit` inside the transaction. If it throws, all since the last commit is dropped.
  template <class Edit>
  auto change(const Edit& edit) {
    try {
      begin();
      return edit();
    } catch (...) {
      roll_back();
      throw;
    }
  }
  void commit();

  // Gives unused pages back to the file system. Only outside a transaction.
  void compact();

  // Only inside `change`.
  Connection& connection() { return connection_; }
  // Skips the rounds that are already there.
  void add(std::int64_t pairing, const Records& records);
  // Brings the stored totals up to date, as `commit` does.
  void save_totals();

 private:
  struct Unsaved {
    Seating seating;
    Tally tally;
  };

  void begin();
  void roll_back();
  void add_new(std::int64_t pairing, const Records& records);

  WriterLock lock_;
  Connection connection_;
  std::optional<Checkpointer> checkpointer_;
  std::map<std::int64_t, Unsaved> unsaved_;
};

}  // namespace tourney
