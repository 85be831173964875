// Decides which batches are played next, and stores their results in the order of the cases.
//
// Results arrive in any order, but each waits for the earlier cases of its pairing. A stopping rule
// sees only what is stored. So the stored rounds do not depend on the number of workers.
#pragma once

#include <list>
#include <optional>
#include <set>
#include <vector>

#include "core/tournament.hpp"
#include "schedule/case_filter.hpp"
#include "schedule/retry_policy.hpp"
#include "schedule/round_store.hpp"
#include "schedule/stopping.hpp"
#include "schedule/work_unit.hpp"

namespace tourney::schedule {

// Keeps a cursor for each pairing, so its memory does not depend on the number of rounds.
class Scheduler {
 public:
  Scheduler(const Tournament& tournament, std::vector<Pairing> pairings, Shard shard,
            RoundStore& store, CaseFilter* filter = nullptr);

  // A stored tournament keeps its version of the stopping rule. Call this before adding pairings.
  void set_stop_version(unsigned version) { stop_version_ = version; }
  // May be called at any time, and with entrants that the tournament has gained. The pairings of
  // one call share the stopping rule's error rate.
  void add_pairings(std::vector<Pairing> pairings);
  // Plays no more of the entrant's pairings, or of pairings that stop together with them.
  void withdraw(std::size_t entrant);
  void stop_pairing(std::size_t pairing);
  // Whether one of those two calls has stopped it.
  bool is_stopped(std::size_t pairing) const { return groups_[cursors_[pairing].group].stopped; }

  // A unit of the pairing that is furthest behind. Returns nothing if all is handed out, or if too
  // many results wait for an earlier one.
  std::optional<WorkUnit> next(const ChunkSize& chunk_size);
  // False once the unit's pairing has stopped, or the filter has dropped the unit.
  bool wants(const WorkUnit& unit) const {
    return groups_[cursors_[unit.pairing].group].open &&
           (filter_ == nullptr || awaited_.contains({unit.first_case, unit.pairing}));
  }
  void accept(const WorkUnit& unit, Records records);

  // Whether some unit that `next` gave is wanted, and has not come back.
  bool has_units_out() const { return awaited_.size() > retries_.idle_batches(); }
  // Whether some case is not handed out yet.
  bool has_queued_cases() const { return !queue_.empty(); }
  bool finished() const { return open_groups_ == 0; }
  const std::vector<Pairing>& pairings() const { return pairings_; }
  // An upper bound, since a stopping rule may end a pairing early.
  std::uint64_t rounds_left() const;

 private:
  // A unit that was handed out, and is not yet stored.
  struct PendingUnit {
    std::uint64_t first_case;
    std::uint64_t end_case;
    std::optional<Records> records;
  };
  struct Cursor {
    std::size_t group = 0;
    std::uint64_t next_case = 0;  // all earlier cases are stored or handed out
    std::uint64_t end_case = 0;
    std::uint64_t resumed_end = 0;  // one past the highest round that earlier runs stored
    std::list<PendingUnit> pending;
  };
  // Pairings that stop together.
  struct Group {
    std::vector<std::size_t> pairings;
    std::optional<Stopper> stopper;
    std::uint64_t end_case = max_rounds;  // the least of its pairings
    std::uint64_t checked_cases = 0;      // the group did not stop within these
    bool open = true;
    bool stopped = false;
  };

  void start_cursor(std::size_t pairing, std::size_t group);
  std::uint64_t batch_end(const Cursor& cursor, std::uint64_t case_index) const;
  bool is_wanted(std::size_t pairing, std::uint64_t case_index) const;
  void queue_next_batch(std::size_t pairing);
  void skip_unwanted(std::size_t pairing);
  std::list<PendingUnit>::iterator find_pending(CaseKey key);
  void set_records(CaseKey key, Records records);
  void accept_with_kills(const WorkUnit& unit, const Records& records);
  void resolve_kills();
  void store_ready_units(Group& group);
  void store_until_stop(Group& group);
  std::uint64_t next_check(const Group& group) const;
  Records unstored_rounds(std::size_t pairing, std::uint64_t first_case,
                          std::uint64_t end_case) const;
  bool check_and_store(Group& group, std::uint64_t end_case);
  void drop_first_pending(std::size_t pairing);
  void close(Group& group);

  const Tournament& tournament_;
  Shard shard_;
  RoundStore& store_;
  CaseFilter* filter_;
  unsigned stop_version_ = newest_stop_version;
  VerdictPlan plan_;
  std::vector<Pairing> pairings_;
  std::vector<Cursor> cursors_;  // by pairing
  std::vector<Group> groups_;
  std::set<CaseKey> queue_;    // each pairing's next case
  std::set<CaseKey> awaited_;  // the pending units that have no records yet
  RetryPolicy retries_{tournament_, pairings_, store_};
  std::size_t open_groups_ = 0;
  std::uint64_t pending_bytes_ = 0;
};

}  // namespace tourney::schedule
