#include "db/writer.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <tuple>

#include "core/errors.hpp"
#include "db/rounds.hpp"
#include "db/schema.hpp"
#include "db/tally_table.hpp"

namespace tourney {
namespace {

constexpr std::size_t most_unsaved_pairings = 2000;

// Looks through a read-only connection, so that a file which we refuse stays as it is.
const std::string& checked_for_writing(const std::string& path) {
  if (path.empty()) throw InputError("the database's name is empty");
  if (::access(path.c_str(), F_OK) != 0) return path;
  require_database_file(path);
  Connection connection(path, Access::read);
  connection.script("BEGIN");
  checked_format(connection, migrations().size());
  if (::access(path.c_str(), W_OK) != 0) {
    throw InputError(fmt::format("cannot write {}: {}", path, std::strerror(errno)));
  }
  return path;
}

// The table takes one finite value for each name and seat, in the order of its key.
bool metrics_are_tidy(const std::vector<MetricRow>& metrics) {
  const auto out_of_order = [](const MetricRow& a, const MetricRow& b) {
    return std::tie(a.index, a.seat, a.name) >= std::tie(b.index, b.seat, b.name);
  };
  return std::adjacent_find(metrics.begin(), metrics.end(), out_of_order) == metrics.end() &&
         std::all_of(metrics.begin(), metrics.end(),
                     [](const MetricRow& row) { return std::isfinite(row.value); });
}

// The last value given counts.
Records with_tidy_metrics(Records records) {
  std::map<std::tuple<std::uint64_t, std::int32_t, std::string>, double> last;
  for (const MetricRow& row : records.metrics) {
    if (std::isfinite(row.value)) last[{row.index, row.seat, row.name}] = row.value;
  }
  records.metrics.clear();
  for (const auto& [key, value] : last) {
    records.metrics.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), value});
  }
  return records;
}

Records without(const Records& records, const std::vector<RoundRow>& stored) {
  Records fresh;
  auto known = stored.begin();
  for (std::size_t at = 0; at < records.rounds.size(); ++at) {
    const std::uint64_t index = records.rounds[at].index;
    while (known != stored.end() && known->index < index) ++known;
    if (known == stored.end() || known->index != index) fresh.add(records.round(at));
  }
  return fresh;
}

}  // namespace

Writer::Writer(const std::string& path)
    : lock_(checked_for_writing(path)), connection_(path, Access::write) {
  // Past `ulimit -f` a write should fail, not kill us. A handler, unlike SIG_IGN, is not inherited.
  std::signal(SIGXFSZ, [](int) {});
  if (connection_.value("PRAGMA page_count") == 0) {
    // Without a journal file, a kill at this moment leaves nothing that a reader cannot open.
    connection_.script("PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY");
  }
  connection_.script(
      "PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF;"
      "PRAGMA cache_size = -4096; PRAGMA journal_size_limit = 134217728");
  migrate(connection_, migrations());
  checkpointer_.emplace(connection_);
}

void Writer::begin() {
  if (sqlite3_get_autocommit(connection_.database().getHandle()) != 0) {
    connection_.run("BEGIN IMMEDIATE");
  }
}

void Writer::roll_back() {
  unsaved_.clear();
  connection_.database().tryExec("ROLLBACK");  // after some errors SQLite has done so itself
}

void Writer::commit() {
  change([&] {
    save_totals();
    connection_.run("COMMIT");
  });
}

void Writer::compact() {
  checkpointer_.reset();
  connection_.script("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  checkpointer_.emplace(connection_);
}

void Writer::save_totals() {
  for (const auto& [pairing, unsaved] : unsaved_) save_tally(connection_, pairing, unsaved.tally);
  unsaved_.clear();
}

void Writer::add(std::int64_t pairing, const Records& records) {
  if (records.rounds.empty()) return;
  if (!metrics_are_tidy(records.metrics)) return add(pairing, with_tidy_metrics(records));
  const std::uint64_t first = records.rounds.front().index;
  const std::uint64_t end = records.rounds.back().index + 1;
  if (end > max_rounds) throw Failure("a round's index is out of range");
  if (end_of_stored(connection_, pairing, first, end) == first) return add_new(pairing, records);
  add_new(pairing, without(records, select_rounds(connection_, pairing, first, end, false).rounds));
}

void Writer::add_new(std::int64_t pairing, const Records& records) {
  if (unsaved_.size() >= most_unsaved_pairings) save_totals();
  const auto [found, is_first] = unsaved_.try_emplace(pairing);
  Seating& seating = found->second.seating;
  if (is_first) {
    Cursor row = connection_.select("SELECT seats, rotations FROM pairing WHERE id = ?", pairing);
    if (!row.next()) throw Failure(fmt::format("there is no pairing {}", pairing));
    row.read(seating.seats, seating.rotations);
  }
  insert_rounds(connection_, pairing, records);
  count_rounds(records, seating, found->second.tally);
}

}  // namespace tourney
