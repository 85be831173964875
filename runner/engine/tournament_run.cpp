#include "engine/tournament_run.hpp"

#include <algorithm>
#include <set>

#include "core/errors.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "engine/stored_ladder.hpp"
#include "engine/worker_pool.hpp"

namespace tourney::engine {
namespace {

std::optional<schedule::Stage> first_stage(const Tournament& tournament,
                                           const RunOptions& options) {
  if (options.shard.count > 1) {
    if (schedule::is_staged(tournament.format) || tournament.is_ladder() ||
        schedule::may_stop_early(tournament)) {
      throw InputError(
          "a shard sees only its own results, so it cannot play stages or a ladder, or stop early; "
          "--cluster slurm plays such a tournament in waves");
    }
    if (!tournament.seed && !options.key) {
      throw InputError(
          "shards must share the secret seed: give each the same 32 hex digits in TOURNEY_KEY, "
          "such as from `openssl rand -hex 16`");
    }
  }
  return schedule::next_stage(tournament, {});
}

}  // namespace

TournamentRun::TournamentRun(const Tournament& tournament, const RunOptions& options)
    : roster_(tournament),
      options_(options),
      stage_(first_stage(tournament, options)),
      sandbox_guards_(sandbox_guards_for(tournament)),
      store_(roster_, options.database, std::bind_front(&TournamentRun::on_stored, this)) {
  enrol(tournament);
  if (options.show_progress) display_.emplace(tournament_);
  if (tournament.is_ladder()) ladder_.emplace(load_ladder(store_, roster_));
  if (stage_) add_pairings(*stage_);
  if (!schedule::is_staged(tournament.format)) stage_.reset();
  add_next_stages();
  log_start();
}

RunRoster::Change TournamentRun::enrol(const Tournament& tournament) {
  const auto [index, count] = options_.shard;
  const bool adds_rounds = options_.is_watched && tournament.is_ladder();
  store_.enrol(tournament,
               {schedule::is_staged(tournament.format), options_.restart_if_finished, options_.key,
                count > 1 ? fmt::format("{}/{}", index + 1, count) : "", sandbox_guards_,
                adds_rounds ? schedule::rounds_per_newcomer(tournament) : 0, options_.tuning});
  scheduler_.set_stop_version(enrolment().stop_version);
  return roster_.replace(tournament, enrolment().version_ids);
}

void TournamentRun::add_pairings(schedule::Stage& stage) {
  if (stage.pairings.empty()) return;
  store_.add_stage(stage);
  scheduler_.add_pairings(stage.pairings);
}

bool TournamentRun::update(const Tournament& latest) {
  if (schedule::is_staged(latest.format) || !db::has_same_identity(tournament_, latest))
    return false;
  // A stopping rule shares its error rate among all pairings, so they start again together.
  const bool keep_none = tournament_.stop.rule != StopRule::none ||
                         latest.stop.rule != StopRule::none ||
                         schedule::may_stop_early(tournament_) != schedule::may_stop_early(latest);
  if (sandbox_guards_.empty()) sandbox_guards_ = sandbox_guards_for(latest);
  const RunRoster::Change change = enrol(latest);
  for (const std::string& note : enrolment().notes) log_info(printable_line(note));
  for (const std::size_t entrant : change.joined)
    log_info("{} joins", printable_line(tournament_.entrants[entrant].name));
  entrant_withdrawn_ = false;
  if (ladder_) {
    for (const std::size_t entrant : change.left) scheduler_.withdraw(entrant);
    newcomers_.insert(newcomers_.end(), change.joined.begin(), change.joined.end());
    add_next_stages();
  } else {
    replace_pairings(keep_none);
  }
  return true;
}

void TournamentRun::replace_pairings(bool keep_none) {
  const auto key_of = [](const Pairing& pairing) {
    return PairingKey(pairing.entrants, pairing.variant, pairing.rotations(), pairing.cases);
  };
  schedule::Stage stage = schedule::next_stage(tournament_, {}).value_or(schedule::Stage{});
  std::set<PairingKey> missing;
  for (const Pairing& pairing : stage.pairings) missing.insert(key_of(pairing));
  for (std::size_t index = 0; index < scheduler_.pairings().size(); ++index) {
    if (scheduler_.is_stopped(index)) continue;
    if (keep_none || missing.erase(key_of(scheduler_.pairings()[index])) == 0) {
      scheduler_.stop_pairing(index);
    }
  }
  std::erase_if(stage.pairings, [&](const Pairing& one) { return !missing.contains(key_of(one)); });
  add_pairings(stage);
}

void TournamentRun::add_ladder_step(std::vector<Pairing> pairings) {
  for (const Pairing& pairing : pairings) ladder_->add(pairing);
  schedule::Stage stage{std::move(pairings)};
  add_pairings(stage);
}

void TournamentRun::add_next_ladder_step() {
  newcomers_.clear();
  std::vector<Pairing> step;
  do {  // A version that is built shows which seats it can take, or that it cannot play.
    step = ladder_->next_step(ladder_budget());
  } while (roster_.restore_entrants_of(step, options_.restore));
  add_ladder_step(std::move(step));
}

// Loops because earlier runs may have finished several stages.
void TournamentRun::add_next_stages() {
  if (ladder_ && scheduler_.finished() && !out_of_time()) add_next_ladder_step();
  while (stage_ && scheduler_.finished() && !entrant_withdrawn_) {
    played_stages_.push_back(store_.end_stage(*stage_));
    stage_ = schedule::next_stage(tournament_, played_stages_);
    if (stage_) add_pairings(*stage_);
  }
}

void TournamentRun::log_start() const {
  if (!options_.tuning.empty()) return;  // It has said what it does.
  for (const std::string& note : store_.enrolment().notes) log_info(printable_line(note));
  if (ladder_ && TournamentRun::finished() &&
      rounds_left() >= tournament_.seats * tournament_.settings.size()) {
    return log_info("nothing to play: the ladder needs another entrant, or another version");
  }
  const std::uint64_t stored = resumed_rounds();
  if (stored == 0 || (options_.is_watched && TournamentRun::finished())) return;
  const std::string name = printable_line(tournament_.name);
  if (TournamentRun::finished()) {
    log_info("{}: nothing to play; its {} {} already stored", name, plural(stored, "round"),
             stored == 1 ? "is" : "are");
    if (ladder_) {
      log_info("`rounds` is a ladder's whole budget: raise it to play more, or use --watch");
    }
  } else {
    log_info("resuming {}: {} already stored, {} to play", name, plural(stored, "round"),
             with_commas(rounds_left()));
  }
}

RunSummary TournamentRun::play() {
  try {
    if (options_.executor) {
      options_.executor(*this);
    } else {
      WorkerPool(worker_count(tournament_, options_.jobs)).play(*this);
    }
    return close();  // If this write fails, the smaller one below may still record the failure.
  } catch (const std::exception& error) {
    // The complete batches are still good.
    try {
      close();
      if (dynamic_cast<const InputError*>(&error) != nullptr) store_.remove_if_unplayed();
    } catch (const std::runtime_error&) {
      // The first error is the one to report.
    }
    throw;
  }
}

RunSummary TournamentRun::close() {
  display_.reset();
  const bool played_all = !stage_ && scheduler_.finished() && !entrant_withdrawn_ &&
                          (!ladder_ || ladder_->next_step(ladder_budget()).empty());
  return {store_.enrolment(), rounds_played_, store_.end_run(played_all, out_of_time())};
}

std::uint64_t TournamentRun::resumed_rounds() const {
  return ladder_ ? ladder_->rounds_played() - rounds_played_ : store_.resumed_rounds();
}

std::uint64_t TournamentRun::rounds_left() const {
  if (!ladder_) return scheduler_.rounds_left();
  return ladder_budget() - std::min(ladder_budget(), ladder_->rounds_played());
}

bool TournamentRun::out_of_time() const {
  return tournament_.stop.time && Clock::now() - began_ > *tournament_.stop.time;
}

bool TournamentRun::finished() const {
  return is_stopped_ || scheduler_.finished() || (out_of_time() && !scheduler_.has_units_out());
}

std::optional<WorkUnit> TournamentRun::next(const schedule::ChunkSize& chunk_size) {
  for (;;) {
    const std::optional<WorkUnit> unit = out_of_time() ? std::nullopt : scheduler_.next(chunk_size);
    if (!unit || unit->retry != 0 || !options_.known_result) return unit;
    std::optional<Records> known = options_.known_result(
        scheduler_.pairings()[unit->pairing].entrants.front(), unit->first_case);
    if (!known) return unit;
    accept(*unit, std::move(*known));
  }
}

PlayRequest TournamentRun::request_for(const WorkUnit& unit) const {
  const Pairing& pairing = scheduler_.pairings()[unit.pairing];
  PlayRequest request = narrowed_to(unit, play_request_for(tournament_, pairing, enrolment().key));
  request.stride = options_.shard.count;
  if (sandbox_guards_.empty()) return request;
  request.hidden = secret_files_;
  request.hidden.insert(request.hidden.end(), options_.hidden.begin(), options_.hidden.end());
  return request;
}

std::string TournamentRun::name_of(const WorkUnit& unit) const {
  Strings names;
  for (const std::size_t entrant : scheduler_.pairings()[unit.pairing].entrants) {
    names.push_back(tournament_.entrants[entrant].name);
  }
  return join(names, " against ");
}

bool TournamentRun::files_unchanged(const WorkUnit& unit, Clock::time_point sent) {
  for (const std::size_t entrant : scheduler_.pairings()[unit.pairing].entrants) {
    FileWatch& watch = roster_.files_of(entrant);
    if (watch.untouched_since(sent)) continue;
    if (watch.changed_path().empty()) return false;
    if (!options_.is_watched) {
      log_warning(
          "{} changed during the run ({}), so it plays no more; the same command enters the new "
          "version",
          printable_line(tournament_.entrants[entrant].name), printable_line(watch.changed_path()));
    }
    entrant_withdrawn_ = true;
    roster_.withdraw(entrant);
    scheduler_.withdraw(entrant);
    add_next_stages();
    return false;
  }
  return true;
}

void TournamentRun::accept(const WorkUnit& unit, Records records) {
  scheduler_.accept(unit, std::move(records));
  add_next_stages();
}

void TournamentRun::on_stored(const Pairing& pairing, const Records& records) {
  rounds_played_ += records.rounds.size();
  if (ladder_) ladder_->count(pairing, records);
  if (options_.logs_faults) fault_log_.report(pairing, records);
  if (options_.on_stored) options_.on_stored(records);
  if (!records.conduct.empty()) {
    referee_check_.add(pairing, records);
    referee_check_.log_new_problems();
  }
  if (display_) display_->count(pairing, records);
}

void TournamentRun::tick() {
  store_.commit_if_due();
  if (display_ && display_->due() && !finished()) {
    display_->show(resumed_rounds(), rounds_played_, rounds_left());
  }
  if (options_.on_tick) options_.on_tick(*this);
  if (!newcomers_.empty() && Clock::now() >= next_extra_step_ && !finished()) {
    const Clock::time_point began = Clock::now();
    add_ladder_step(ladder_->extra_step(newcomers_, ladder_budget()));
    next_extra_step_ = began + 20 * (Clock::now() - began);  // This thread also stores the rounds.
  }
}

}  // namespace tourney::engine
