// Plays a tournament into a database, or the part of it that is not stored yet.
//
// A TournamentRun joins three parts. The Scheduler hands out work units, an executor plays them,
// and the Scheduler passes the results on, in case order, to the ResultStore.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "engine/fault_log.hpp"
#include "engine/progress_display.hpp"
#include "engine/referee_check.hpp"
#include "engine/result_store.hpp"
#include "engine/run_roster.hpp"
#include "engine/sandbox_needs.hpp"
#include "engine/work_source.hpp"
#include "schedule/ladder.hpp"
#include "schedule/scheduler.hpp"

namespace tourney::engine {

class TournamentRun;
using Executor = std::function<void(WorkSource&)>;

struct RunOptions {
  std::string database = "tourney.db";
  unsigned jobs = 0;  // 0: as many as the cores allow
  schedule::Shard shard;
  std::optional<SeedKey> key;  // the secret seed that shards share
  bool restart_if_finished = false;
  std::string tuning;  // see db::EnrolOptions
  bool show_progress = true;
  bool logs_faults = true;
  schedule::CaseFilter* filter = nullptr;  // unless the tournament has picked cases
  // May return a case that was already played elsewhere. It needs a filter.
  std::function<std::optional<Records>(std::size_t entrant, std::uint64_t case_index)> known_result;
  std::function<void(const Records&)> on_stored;
  Strings hidden;           // more paths that a sandboxed player must never read
  RestoreVersion restore;   // a ladder needs it for the earlier versions
  bool is_watched = false;  // under --watch, where new versions add to a ladder's budget
  // Is called several times a second, and may call `update` or `stop`.
  std::function<void(TournamentRun&)> on_tick;
  Executor executor;  // if empty, a new WorkerPool of `jobs` workers
};

struct RunSummary {
  db::Enrolment enrolment;
  std::uint64_t rounds_played = 0;
  bool complete = true;  // false if the time budget ran out, or an entrant's files changed
};

class TournamentRun : public WorkSource {
 public:
  // Checks the format and the sandbox before it opens the database. Keeps `options`.
  TournamentRun(const Tournament& tournament, const RunOptions& options);

  // Call once. On Ctrl-C, commits the complete batches and throws Interrupted.
  RunSummary play();

  // During play: goes on with the tournament as it was loaded anew. Pairings that it still has are
  // not disturbed. Returns false, and changes nothing, if it has stages or is another tournament.
  bool update(const Tournament& latest);
  // During play: ends the run without waiting for the batches that are being played.
  void stop() { is_stopped_ = true; }
  void commit() { store_.commit(); }
  const db::Enrolment& enrolment() const { return store_.enrolment(); }
  std::uint64_t rounds_played() const { return rounds_played_; }

  std::optional<WorkUnit> next(const schedule::ChunkSize& chunk_size) override;
  bool wants(const WorkUnit& unit) const override { return scheduler_.wants(unit); }
  PlayRequest request_for(const WorkUnit& unit) const override;
  std::string name_of(const WorkUnit& unit) const override;
  bool files_unchanged(const WorkUnit& unit, Clock::time_point sent) override;
  void accept(const WorkUnit& unit, Records records) override;
  void tick() override;
  bool finished() const override;

 private:
  // A pairing of a format without stages: its entrants, variant, rotations and cases.
  using PairingKey = std::tuple<std::vector<std::size_t>, std::size_t, unsigned, std::uint64_t>;

  RunRoster::Change enrol(const Tournament& tournament);
  void add_pairings(schedule::Stage& stage);
  void replace_pairings(bool keep_none);
  std::uint64_t ladder_budget() const { return tournament_.rounds + enrolment().added_rounds; }
  void add_ladder_step(std::vector<Pairing> pairings);
  void add_next_ladder_step();
  void add_next_stages();
  void log_start() const;
  void on_stored(const Pairing& pairing, const Records& records);
  std::uint64_t resumed_rounds() const;
  std::uint64_t rounds_left() const;
  bool out_of_time() const;
  RunSummary close();

  RunRoster roster_;
  const Tournament& tournament_ = roster_.tournament();
  const RunOptions& options_;
  std::optional<schedule::Stage> stage_;  // the stage in play, if another may follow it
  std::vector<schedule::PlayedStage> played_stages_;
  std::string sandbox_guards_;  // empty if no entrant is sandboxed
  ResultStore store_;
  schedule::PickedCases picked_{tournament_.is_picked};
  schedule::Scheduler scheduler_{tournament_,
                                 {},
                                 options_.shard,
                                 store_,
                                 tournament_.is_picked.empty() ? options_.filter : &picked_};
  Strings secret_files_ = secret_files(options_.database, tournament_.config_path);
  std::optional<schedule::Ladder> ladder_;
  std::vector<std::size_t> newcomers_;  // those that joined during the ladder's present step
  Clock::time_point next_extra_step_;
  FaultLog fault_log_{tournament_};
  RefereeCheck referee_check_{tournament_};
  std::optional<ProgressDisplay> display_;
  std::uint64_t rounds_played_ = 0;
  bool entrant_withdrawn_ = false;
  bool is_stopped_ = false;
  Clock::time_point began_ = Clock::now();
};

}  // namespace tourney::engine
