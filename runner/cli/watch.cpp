#include "cli/watch.hpp"

#include <cstdio>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "cli/watched_config.hpp"
#include "cli/watched_site.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "db/database_files.hpp"
#include "db/writer_lock.hpp"
#include "engine/sandbox_needs.hpp"
#include "schedule/ladder.hpp"

namespace tourney::cli {
namespace {

Strings site_paths(const std::optional<web::PublishOptions>& site) {
  if (!site) return {};
  Strings paths{fs::weakly_canonical(fs::absolute(site->folder))};
  if (!site->links.empty()) paths.push_back(fs::weakly_canonical(fs::absolute(site->links)));
  return paths;
}

Strings own_output(const std::string& database, const std::optional<web::PublishOptions>& site) {
  Strings paths = site_paths(site);
  for (std::string& path : engine::secret_files(database, "")) paths.push_back(std::move(path));
  paths.push_back(db::lock_file_of(database));
  return paths;
}

class Watch {
 public:
  Watch(const std::string& config, RunFlags& flags, const Invocation& invocation,
        const std::optional<web::PublishOptions>& site)
      : options_(flags.options),
        site_(site ? std::make_unique<WatchedSite>(invocation.database, *site) : nullptr),
        config_(config, flags.overrides_for(invocation), own_output(invocation.database, site)) {
    options_.is_watched = true;
    options_.hidden = site_paths(site);
    options_.on_tick = [this](engine::TournamentRun& run) { on_tick(run); };
  }

  [[noreturn]] void run(const PrintResults& print_results) {
    for (;;) {
      wait_for_work();
      try {
        play(print_results);
      } catch (const InputError& error) {
        if (!has_started_) throw;
        // Another command may have taken the database since we looked.
        is_due_ = db::has_writer(options_.database) == true;
        if (!is_due_)
          log_warning("{}\n  Play goes on after the next change.", printable(error.what()));
      }
    }
  }

 private:
  bool take_change() {
    std::optional<Tournament> loaded = config_.take();
    if (loaded) tournament_ = std::move(*loaded);
    return loaded.has_value();
  }

  void wait_for_work() {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
      throw_if_interrupted();
      is_due_ = take_change() || is_due_;
      if (is_due_ && !(has_started_ && db::has_writer(options_.database) == true)) return;
    }
  }

  engine::RunSummary play_and_close() {
    engine::TournamentRun run(tournament_, options_);
    has_started_ = true;
    published_rounds_ = 0;
    return run.play();
  }

  void play(const PrintResults& print_results) {
    is_due_ = false;
    const engine::RunSummary summary = play_and_close();
    if (is_due_) return;
    if (site_) site_->refresh(summary.enrolment.tournament, tournament_.game);
    const auto printed = std::exchange(printed_versions_, summary.enrolment.version_ids);
    if (summary.rounds_played == 0 && printed == printed_versions_) return;
    print_results(tournament_, summary);
    std::fflush(stdout);
    log_info("waiting for changes{}. Ctrl-C ends the run",
             tournament_.is_ladder()
                 ? "; each new version adds " +
                       plural(schedule::rounds_per_newcomer(tournament_), "round")
                 : "");
  }

  void on_tick(engine::TournamentRun& run) {
    if (take_change() && !run.update(tournament_)) {
      is_due_ = true;
      return run.stop();
    }
    if (!site_ || run.rounds_played() == published_rounds_ || Clock::now() < next_refresh_) return;
    published_rounds_ = run.rounds_played();
    next_refresh_ = Clock::now() + refresh_period;
    run.commit();
    site_->refresh(run.enrolment().tournament, tournament_.game);
  }

  static constexpr Duration refresh_period = std::chrono::seconds(5);

  engine::RunOptions options_;
  std::unique_ptr<WatchedSite> site_;
  WatchedConfig config_;
  Tournament tournament_;
  bool is_due_ = false;       // `tournament_` is not played yet
  bool has_started_ = false;  // Until then an error ends the command, as it does without --watch.
  std::vector<std::int64_t> printed_versions_;
  std::uint64_t published_rounds_ = 0;
  Clock::time_point next_refresh_;
};

}  // namespace

void watch_config(const std::string& config, RunFlags& flags, const Invocation& invocation,
                  const std::optional<web::PublishOptions>& site,
                  const PrintResults& print_results) {
  flags.complete_options(invocation);
  catch_interrupts();
  Watch(config, flags, invocation, site).run(print_results);
}

}  // namespace tourney::cli
