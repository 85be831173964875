#include "players/periodic_task.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace tourney::players {
namespace {

constexpr std::chrono::milliseconds task_interval{2};

// It lasts as long as the process.
class TaskThread {
 public:
  using Call = std::function<void()>;

  static TaskThread& instance() {
    static auto* const only = new TaskThread;
    return *only;
  }

  void add(const Call* call) {
    const std::lock_guard lock(mutex_);
    calls_.push_back(call);
    added_.notify_one();
  }
  void remove(const Call* call) {
    const std::lock_guard lock(mutex_);
    std::erase(calls_, call);
  }

 private:
  TaskThread() { std::thread(&TaskThread::run, this).detach(); }

  void run() {
    for (;;) {
      std::this_thread::sleep_for(task_interval);
      std::unique_lock lock(mutex_);
      added_.wait(lock, [&] { return !calls_.empty(); });
      for (const Call* call : calls_) (*call)();
    }
  }

  std::mutex mutex_;
  std::condition_variable added_;
  std::vector<const Call*> calls_;
};

}  // namespace

PeriodicTask::PeriodicTask(std::function<void()> call) : call_(std::move(call)) {
  TaskThread::instance().add(&call_);
}

PeriodicTask::~PeriodicTask() { TaskThread::instance().remove(&call_); }

}  // namespace tourney::players
