#include "tuning/tuning_run.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/errors.hpp"
#include "core/hash.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "engine/sandbox_needs.hpp"
#include "engine/worker_pool.hpp"
#include "tuning/final_test.hpp"
#include "tuning/generation_run.hpp"
#include "tuning/search.hpp"

namespace tourney::tuning {
namespace {

constexpr std::uint64_t default_budget = 20'000;
constexpr std::uint64_t min_trial_cases = 16;

double seconds_in(Duration time) { return std::chrono::duration<double>(time).count(); }

// Trials are resumed only if they were played by the same programs, for the same objective.
std::string identity_of(const Tournament& tournament, const SearchSpace& space,
                        const TrialMeasure& measure) {
  Strings parts = transformed(tournament.entrants, &Entrant::hash);
  parts.insert(parts.end(), {space.description(), measure.unit()});
  return hash_of(shell_join(parts));
}

class TuningRun {
 public:
  TuningRun(const setup::TuningSetup& setup, std::optional<Duration> time,
            engine::RunOptions options)
      : setup_(setup), time_(time), options_(std::move(options)) {
    options_.tuning = identity_of(tournament_, space_, plan_.measure);
    options_.executor = [this](engine::WorkSource& source) { pool_.play(source); };
    const std::uint64_t least =
        std::max(test_.min_rounds(), min_trial_cases * plan_.rounds_per_case() / (test_share - 1));
    if (!time_ && budget_ < test_share * least) {
      throw InputError(fmt::format("a budget of {} is too small: this tuning needs at least {}",
                                   plural(budget_, "round"), with_commas(test_share * least)));
    }
  }

  TuningSummary run() {
    open();
    const bool is_searching = !state_.is_chosen;
    if (is_searching) search();
    const Entrant result = setup_.variants->make({state_.steps.back().params}).at(0);
    if (result.failure) {
      throw InputError(fmt::format("the best values ({}) cannot play: {}",
                                   to_text(state_.steps.back().params), *result.failure));
    }
    if (result.hash == tournament_.entrants.front().hash) {
      store_->end_run(summary_.tournament, true);
    } else {
      store_->commit();
      store_.reset();
      if (is_searching && options_.show_progress)
        log_info("testing the result against the start, on new cases");
      test(result);
    }
    return summary_;
  }

 private:
  void open() {
    const std::string guards = engine::sandbox_guards_for(tournament_);
    db::Store& store = store_.emplace(options_.database);
    const db::Enrolment enrolment =
        store.enrol(test_.without_result(), {.guards = guards, .tuning = options_.tuning});
    summary_ = {enrolment.tournament, enrolment.version_ids[0], enrolment.version_ids[0]};
    plan_.key = HeldOutCases::key_for_trials(enrolment.key);
    if (!guards.empty())
      plan_.hidden = engine::secret_files(options_.database, tournament_.config_path);
    state_ = {tournament_.entrants.front().name, plan_.measure.unit()};
    state_.steps = {{0, 0, space_.start()}};
    store.transact([&](db::Connection& file) {
      state_ = db::find_tuning(file, summary_.tournament).value_or(state_);
    });
    std::uint64_t tested = 0;
    for (const db::StoredPairing& pairing : store.pairings(summary_.tournament))
      tested += pairing.totals.rounds;
    adopt_budget(tested);
    log_start();
  }

  // A larger budget goes on with the trials. The rounds of the earlier test stay spent.
  void adopt_budget(std::uint64_t tested) {
    const std::uint64_t spent = state_.trial_rounds + tested;
    if (!time_ && state_.is_chosen && budget_ == state_.budget) return;
    std::uint64_t least = spent + test_.min_rounds();
    // A new test is worth its rounds only after a fair number of new trials.
    const std::uint64_t cases = state_.trial_rounds / plan_.rounds_per_case();
    while (state_.is_chosen && trial_cases_in(least, tested) < cases + cases / 20 + min_trial_cases)
      least += least / 100 + 1;
    if (!time_ && spent != 0 && budget_ < least) {
      throw InputError(fmt::format(
          "this tuning has already played {}, and --rounds is its whole budget: give at least {} "
          "to go on, or start anew with another --seed",
          plural(spent, "round"), with_commas(least)));
    }
    state_.budget = time_ ? 0 : budget_;
    state_.earlier_test = tested;
    state_.is_chosen = false;
  }

  void log_start() const {
    if (!options_.show_progress) return;
    if (state_.is_chosen) return log_info("all trials are stored; a larger --rounds adds more");
    const Strings opponents = transformed(
        tournament_.opponents, [&](std::size_t index) { return tournament_.entrants[index].name; });
    log_info(printable_line(fmt::format(
        "{} {} of {}{}{}", state_.trials == 0 ? "tuning" : "resuming the tuning of",
        plural(space_.tunables().size(), "parameter"), state_.entrant,
        plan_.measure.is_self_play ? " by self-play"
        : opponents.empty()        ? ""
                                   : " against " + join(opponents),
        state_.trials == 0 ? "" : ": " + plural(state_.trials, "trial") + " already stored")));
  }

  std::uint64_t rounds_in(Duration time) const {
    const double rate =
        static_cast<double>(summary_.rounds_played) / seconds_in(Clock::now() - began_);
    return static_cast<std::uint64_t>(std::clamp<double>(rate * seconds_in(time), 0, max_rounds));
  }
  Duration time_left() const { return time_ ? began_ + *time_ - Clock::now() : Duration::max(); }
  Duration time_for_trials() const { return time_left() - time_.value_or(Duration()) / test_share; }

  std::uint64_t trial_cases_in(std::uint64_t budget, std::uint64_t earlier_test) const {
    const std::uint64_t for_tests = earlier_test + test_.share_of(budget);
    return (budget - std::min(budget, for_tests)) / plan_.rounds_per_case();
  }

  std::uint64_t trial_cases_left(const Search& search) const {
    if (time_) {
      // The speed is not known before some trials are played.
      return summary_.rounds_played == 0 ? 8 * min_trial_cases
                                         : rounds_in(time_for_trials()) / plan_.rounds_per_case();
    }
    const std::uint64_t cases = trial_cases_in(budget_, state_.earlier_test);
    return cases - std::min(cases, search.earlier_cases());
  }

  void search() {
    Search search(*store_, summary_.tournament, space_,
                  {space_.dimensions(), plan_.measure.has_rival(), plan_.measure.is_share,
                   setup_.variants->needs_builds(), game_seed(derived_key(plan_.key, 0), 0),
                   plan_.measure.failure_value},
                  state_);
    search.save_state();
    store_->commit();
    std::set<std::string> printed;
    const SkipRepeatedLines once(printed);
    earlier_rounds_ = state_.trial_rounds + state_.earlier_test;
    if (options_.show_progress) display_.emplace(tournament_);
    try {
      // An interrupted generation may have been planned for another budget.
      if (!search.trials().empty() && (time_ || search.planned_cases() > trial_cases_left(search)))
        search.end_generation();
      while (time_for_trials() > time_.value_or(Duration()) / 100 &&
             (!search.trials().empty() || search.begin_generation(trial_cases_left(search)))) {
        play_generation(search);
        search.end_generation();
      }
    } catch (const std::exception&) {
      keep_trials();
      throw;
    }
    display_.reset();
    state_.is_chosen = true;
    search.save_state();
  }

  void keep_trials() try {
    display_.reset();
    store_->end_run(summary_.tournament, false);
  } catch (const std::runtime_error& error) {
    log_warning("the latest trials are not stored: {}", printable_line(error.what()));
  }

  void play_generation(Search& search) {
    const auto on_played = [&](const db::StoredTrial& trial) {
      search.save(trial);
      if (!trial.result || !trial.result->reason || std::exchange(has_logged_fault_, true)) return;
      log_warning("first fault, in trial {} ({}): {}", trial.number,
                  printable_line(to_text(trial.params)), *trial.result->reason);
    };
    const auto on_rounds = [&](std::uint64_t rounds) { summary_.rounds_played += rounds; };
    GenerationRun run(setup_, plan_, search.trials(),
                      {on_rounds, on_played, [&] { return tick(); }});
    pool_.play(run);
  }

  bool tick() {
    if (Clock::now() >= commit_due_) {
      store_->commit();
      commit_due_ = Clock::now() + std::chrono::milliseconds(100);
    }
    if (display_ && display_->due()) {
      const std::uint64_t spent = earlier_rounds_ + summary_.rounds_played;
      display_->show(earlier_rounds_, summary_.rounds_played,
                     time_ ? rounds_in(time_left()) : budget_ - spent,
                     "best so far: " + printable_line(to_text(state_.steps.back().params)));
    }
    return time_for_trials() > Duration();
  }

  // Returns how many rounds it played.
  std::uint64_t play_test(const Entrant& result, std::uint64_t rounds) {
    Tournament test = test_.with_result(result, rounds);
    // Even a tuning that has overrun its time gets a moment for its test.
    if (time_) test.stop.time = std::max(time_left(), *time_ / (4 * test_share));
    const engine::RunSummary played = engine::TournamentRun(test, options_).play();
    summary_.result_version = played.enrolment.version_ids.front();
    summary_.rounds_played += played.rounds_played;
    return played.rounds_played;
  }

  void test(const Entrant& result) {
    if (!time_) {
      play_test(result, budget_ - state_.earlier_test - state_.trial_rounds);
      return;
    }
    // The test has another speed than the trials, so its first part measures that.
    const Clock::time_point began = Clock::now();
    const std::uint64_t first = std::max(rounds_in(time_left() / 4), test_.min_rounds());
    const auto played = static_cast<double>(play_test(result, first));
    const double rest = 0.9 * played * seconds_in(time_left()) / seconds_in(Clock::now() - began);
    if (rest >= 1) play_test(result, first + static_cast<std::uint64_t>(rest));
  }

  const setup::TuningSetup& setup_;
  const Tournament& tournament_ = setup_.tournament;
  std::optional<Duration> time_;
  std::uint64_t budget_ = tournament_.rounds != 0 ? tournament_.rounds : default_budget;
  engine::RunOptions options_;
  SearchSpace space_{setup_.variants->tunables()};
  TrialPlan plan_{tournament_};
  FinalTest test_{tournament_};
  engine::WorkerPool pool_{engine::worker_count(tournament_, options_.jobs)};
  std::optional<db::Store> store_;
  db::StoredTuning state_;
  TuningSummary summary_;
  std::optional<engine::ProgressDisplay> display_;
  std::uint64_t earlier_rounds_ = 0;
  bool has_logged_fault_ = false;
  Clock::time_point began_ = Clock::now();
  Clock::time_point commit_due_;
};

}  // namespace

TuningSummary run_tuning(const setup::TuningSetup& setup, std::optional<Duration> time,
                         engine::RunOptions options) {
  return TuningRun(setup, time, std::move(options)).run();
}

}  // namespace tourney::tuning
