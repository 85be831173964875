#include "cluster/cluster.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <list>
#include <set>
#include <thread>

#include "cluster/slurm.hpp"
#include "cluster/wave.hpp"
#include "core/errors.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"

namespace tourney {
namespace {

using std::chrono::seconds;

// A network file system may take this long to show what another machine wrote.
constexpr Duration longest_file_delay = seconds(90);

struct ArrayTask {
  std::string id;    // Slurm's: "JOB_INDEX"
  std::string stem;  // of its files
  std::vector<Piece*> pieces;
  std::optional<Clock::time_point> completed = {};
};

std::string log_tail(const std::string& stem) {
  std::ifstream log(stem + log_suffix, std::ios::ate);
  const std::streamoff size = std::max<std::streamoff>(log.tellg(), 0);
  std::string tail(std::min<std::streamoff>(size, 2 * kib), '\0');
  log.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), std::ssize(tail));
  return printable(tail.substr(0, tail.find_last_not_of('\n') + 1));
}

class Dispatcher {
 public:
  Dispatcher(const Tournament& tournament, const ClusterSettings& settings, Slurm slurm, Work& work)
      : settings_(settings),
        slurm_(std::move(slurm)),
        work_(work),
        waves_(tournament, settings, work) {
    if (tournament.stop.time) deadline_ = Clock::now() + *tournament.stop.time;
    slurm_.cancel_all();  // those of a run that was killed
    std::filesystem::create_directories(settings.folder);
    // Task files hold the key to the seeds, and the task runs what they say.
    std::filesystem::permissions(settings.folder, std::filesystem::perms::owner_all);
    for (const std::string& path : delivered_files()) shelf_.add_file(path);
  }
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;
  ~Dispatcher() { slurm_.cancel_all(); }

  void run() {
    while (!work_.finished() && Clock::now() < deadline_) {
      if (waves_.over()) {
        if (!std::exchange(tasks_, {}).empty()) slurm_.cancel_all();
        waves_.begin_next();
      } else {
        pause();
        collect();
      }
      waves_.store_from(shelf_);
      submit(waves_.missing(shelf_));
    }
  }

 private:
  // Slurm and the file server are shared, so a long wait is watched less closely.
  Duration period(Duration least, Duration most) const {
    return std::clamp((Clock::now() - submitted_) / 10, least, most);
  }

  void pause() {
    const Duration step = std::chrono::milliseconds(100);
    for (Duration left = period(step, seconds(5)); left >= step; left -= step) {
      std::this_thread::sleep_for(step);
      throw_if_interrupted();
      work_.tick();
    }
  }

  std::set<std::string> delivered_files() const {
    std::set<std::string> paths;
    for (const auto& file : std::filesystem::directory_iterator(settings_.folder)) {
      if (file.path().extension() == results_suffix) paths.insert(file.path());
    }
    return paths;
  }

  // Each task gets neighbouring pieces, so that the first to run bring what can be stored first.
  void submit(const std::vector<Piece*>& pieces) {
    if (pieces.empty()) return;
    const std::string name =
        std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
    const std::size_t count = std::min<std::size_t>(pieces.size(), settings_.tasks);
    std::list<ArrayTask> array;
    for (std::size_t index = 0; index < count; ++index) {
      array.push_back({std::to_string(index),
                       fmt::format("{}/{}-{}", settings_.folder, name, index),
                       {pieces.begin() + pieces.size() * index / count,
                        pieces.begin() + pieces.size() * (index + 1) / count}});
      write_task_file(array.back());
    }
    const std::string job = slurm_.submit(name, count);
    for (ArrayTask& task : array) task.id = job + '_' + task.id;
    tasks_.splice(tasks_.end(), array);
    submitted_ = asked_ = Clock::now();
    spdlog::info("submitted Slurm job {}: {}", job, counted(count, "task"));
  }

  void write_task_file(const ArrayTask& task) const {
    std::ofstream file(task.stem + task_suffix, std::ios::binary);
    for (Piece* piece : task.pieces) {
      write_parcel(file, waves_.parcel_of(*piece));
      piece->in_task = true;
      piece->sent = Clock::now();
    }
    file.close();
    if (!file) fail_system("write " + task.stem + task_suffix);
  }

  // The queue is read before the folder, so that a task that has ended has had time to deliver.
  void collect() {
    std::optional<Queue> queue;
    if (Clock::now() - asked_ > period(seconds(1), seconds(30))) {
      queue = slurm_.queue();
      asked_ = Clock::now();
    }
    const std::set<std::string> delivered = delivered_files();
    for (auto task = tasks_.begin(); task != tasks_.end();) {
      std::optional<std::string> ending;
      if (delivered.contains(task->stem + results_suffix)) {
        shelf_.add_file(task->stem + results_suffix);
        ending = "was stopped before its end";
      } else if (queue) {
        ending = undelivered_ending(*task, *queue);
      }
      if (ending) settle(*task, *ending);
      task = ending ? tasks_.erase(task) : std::next(task);
    }
    if (queue) show_queue(*queue);
  }

  static std::optional<std::string> undelivered_ending(ArrayTask& task, const Queue& queue) {
    const auto found = queue.find(task.id);
    if (found != queue.end() && found->second.state == "COMPLETED" && !task.completed) {
      task.completed = Clock::now();
    }
    if (task.completed) {
      if (Clock::now() - *task.completed < longest_file_delay) return std::nullopt;
      return "completed, but its results did not appear";
    }
    if (found == queue.end()) return "left the queue";
    if (found->second.ended()) return "ended as " + found->second.state;
    return std::nullopt;
  }

  // `ending` explains any piece that the task did not bring back.
  void settle(const ArrayTask& task, const std::string& ending) {
    unsigned failures = 0;
    for (Piece* piece : task.pieces) {
      piece->in_task = false;
      // If an entrant's files were being rewritten, the failure says nothing about the cluster.
      if (waves_.is_missing(*piece, shelf_) && work_.stands(piece->assignment, piece->sent)) {
        failures = std::max(failures, ++piece->failures);
      }
    }
    const std::string log = log_tail(task.stem);
    const std::string log_lines = log.empty() ? "" : "\n" + log;
    if (failures > settings_.retries) {
      waves_.store_from(shelf_);
      throw Failure(
          fmt::format("Slurm task {} {}; giving up after {}. The same command resumes. {}", task.id,
                      ending, counted(failures, "attempt"),
                      log.empty() ? "It left no log: do the nodes share " + settings_.folder + "?"
                                  : "From " + task.stem + log_suffix + ":" + log_lines));
    }
    if (failures > 0) {
      spdlog::warn("task {} {}; what it left unplayed is submitted again ({} of {}){}", task.id,
                   ending, failures, settings_.retries, log_lines);
    } else if (!log.empty()) {
      spdlog::warn("task {}:{}", task.id, log_lines);
    }
    for (const char* suffix : {task_suffix, log_suffix}) unlink((task.stem + suffix).c_str());
    done_ += failures == 0 ? 1 : 0;
  }

  void show_queue(const Queue& queue) {
    std::size_t waiting = 0;
    std::string reason;
    for (const ArrayTask& task : tasks_) {
      const auto found = queue.find(task.id);
      if (found == queue.end() || found->second.state != "PENDING") continue;
      ++waiting;
      if (found->second.reason != "None") reason = " (" + found->second.reason + ")";
    }
    const std::string line = fmt::format("tasks: {} done, {} running, {} waiting{}", done_,
                                         tasks_.size() - waiting, waiting, printable_line(reason));
    if (std::exchange(shown_, line) != line) spdlog::info(line);
  }

  const ClusterSettings& settings_;
  Slurm slurm_;
  Work& work_;
  Waves waves_;
  Shelf shelf_;
  std::list<ArrayTask> tasks_;
  Clock::time_point deadline_ = Clock::time_point::max();
  Clock::time_point submitted_ = Clock::now();
  Clock::time_point asked_ = Clock::now();
  std::size_t done_ = 0;
  std::string shown_;
};

}  // namespace

std::function<void(Work&)> slurm_executor(const Tournament& tournament, const std::string& database,
                                          unsigned jobs) {
  const ClusterSettings settings = cluster_settings(tournament, database, jobs);
  return [&tournament, settings, slurm = Slurm(settings)](Work& work) {
    Dispatcher(tournament, settings, slurm, work).run();
    std::error_code ignored;  // a task that is being cancelled may still write there
    if (work.finished()) std::filesystem::remove_all(settings.folder, ignored);
  };
}

}  // namespace tourney
