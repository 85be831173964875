#include "engine/worker_pool.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <memory>

#include "core/interrupt.hpp"
#include "engine/crash_policy.hpp"
#include "process/cores.hpp"

namespace tourney::engine {

struct SentUnit {
  Attempt attempt;
  Clock::time_point time;
  std::uint64_t batches;
  std::uint64_t rounds_per_batch;
};

struct Worker {
  std::unique_ptr<worker::WorkerProcess> process;
  std::deque<SentUnit> units;  // the first is being played
  bool tainted = false;        // a library has played inside the process, and may have damaged it
};

namespace {

// Long enough that messages cost nothing, and short enough that a stopping rule wastes little.
constexpr Duration target_unit_time = std::chrono::milliseconds(5);
constexpr std::uint64_t max_unit_rounds = 8192;
// A worker may have this many fast units, so that it plays on while we write to the database.
constexpr std::size_t max_queue_depth = 5;

struct PairingPace {
  Duration time_per_batch = Duration::max();
  std::uint64_t chunk_size = 1;
};

// The event loop that moves units from one source to the workers, and results back.
class PlayLoop {
 public:
  PlayLoop(WorkSource& source, std::vector<Worker>& workers, MachineCheck& machine)
      : source_(source), workers_(workers), machine_(machine) {}
  ~PlayLoop() {
    for (Worker& worker : workers_) {
      if (!worker.units.empty()) stop(worker);
    }
  }

  void run() {
    std::vector<pollfd> polled;
    while (!source_.finished()) {
      throw_if_interrupted();
      for (std::size_t depth = 0; depth < max_queue_depth; ++depth) {
        for (Worker& worker : workers_) fill_queue(worker, depth);
      }
      polled.clear();
      for (const Worker& worker : workers_) {
        if (worker.process) worker.process->add_poll_entries(polled);
      }
      if (poll(polled.data(), polled.size(), 50) > 0) read_replies(polled.data());
      source_.tick();
    }
  }

 private:
  PairingPace& pace_of(std::size_t pairing) {
    return paces_[source_.has_like_pairings() ? 0 : pairing];
  }

  bool is_fast(const Attempt& attempt) {
    return pace_of(attempt.unit.pairing).time_per_batch < 4 * target_unit_time;
  }

  std::optional<Attempt> next_attempt() {
    while (!unsent_.empty()) {
      Attempt attempt = std::move(unsent_.front());
      unsent_.pop_front();
      if (source_.wants(attempt.unit)) return attempt;
    }
    const auto unit =
        source_.next([&](std::size_t pairing) { return pace_of(pairing).chunk_size; });
    return unit ? std::optional(Attempt{*unit}) : std::nullopt;
  }

  // Sends one more unit to the worker, if it has exactly `depth` of them.
  void fill_queue(Worker& worker, std::size_t depth) {
    if (!worker.units.empty()) {
      const Attempt& playing = worker.units.front().attempt;
      if (!source_.wants(playing.unit) && !is_fast(playing)) stop(worker);
    }
    if (worker.units.size() != depth) return;
    if (depth != 0 && !is_fast(worker.units.back().attempt)) return;
    std::optional<Attempt> attempt = next_attempt();
    if (!attempt) return;
    // A slow batch must not wait behind others while another worker becomes idle.
    if (depth != 0 && !is_fast(*attempt)) return unsent_.push_front(std::move(*attempt));
    send(worker, std::move(*attempt));
  }

  void send(Worker& worker, Attempt attempt) {
    PlayRequest request = source_.request_for(attempt.unit);
    machine_.arrange_pondering(request);
    crashes_.before_send(attempt, request);
    machine_.warn_of_ulimits(request);
    SentUnit sent{std::move(attempt), Clock::now(), 0,
                  std::uint64_t{request.batch_size} * request.setup.rotations()};
    for_each_batch(request, [&](std::uint64_t, std::uint64_t) { ++sent.batches; });
    if (!worker.process) worker.process = std::make_unique<worker::WorkerProcess>();
    worker.process->send(worker::ask::Play{std::move(request)});
    worker.units.push_back(std::move(sent));
  }

  void read_replies(const pollfd* polled) {
    for (Worker& worker : workers_) {
      auto& process = worker.process;
      if (!process) continue;
      process->handle_events(polled);
      polled += worker::WorkerProcess::poll_entry_count;
      while (auto reply = process ? process->next_reply() : std::nullopt) on_reply(worker, *reply);
      if (process && process->dead()) on_worker_death(worker, process->kill_and_reap());
    }
  }

  void on_reply(Worker& worker, worker::Reply& reply) {
    const auto* error = std::get_if<worker::ErrorReply>(&reply);
    if (error != nullptr && error->kind == worker::ErrorReply::Kind::isolation_needed) {
      return on_worker_death(worker, {"found that " + error->message});
    }
    const SentUnit sent = std::move(worker.units.at(0));
    worker.units.pop_front();
    worker.tainted |= sent.attempt.ran_library;
    const WorkUnit& unit = sent.attempt.unit;
    if (!source_.wants(unit)) return;
    if (!source_.files_unchanged(unit, sent.time)) return unsent_.push_front(sent.attempt);
    if (error != nullptr) {
      worker::throw_error({error->kind, source_.name_of(unit) + ": " + error->message});
    }
    auto& result = std::get<worker::PlayResult>(reply);
    update_pace(sent, result.elapsed);
    crashes_.on_result(sent.attempt, result.records);
    source_.accept(unit, std::move(result.records));
  }

  void update_pace(const SentUnit& sent, Duration elapsed) {
    PairingPace& pace = pace_of(sent.attempt.unit.pairing);
    pace.time_per_batch = std::max(Duration(1), elapsed / static_cast<std::int64_t>(sent.batches));
    pace.chunk_size = std::min({static_cast<std::uint64_t>(target_unit_time / pace.time_per_batch),
                                4 * sent.batches, max_unit_rounds / sent.rounds_per_batch});
  }

  void on_worker_death(Worker& worker, const worker::WorkerDeath& death) {
    Attempt* attempt = worker.units.empty() ? nullptr : &worker.units.front().attempt;
    if (attempt != nullptr && source_.wants(attempt->unit) &&
        crashes_.on_worker_death(*attempt, death, worker.tainted)) {
      pace_of(attempt->unit.pairing).chunk_size = 1;  // Isolated libraries are much slower.
    }
    stop(worker);
  }

  // Ends the worker's process. Its units are sent again, before any others.
  void stop(Worker& worker) {
    for (; !worker.units.empty(); worker.units.pop_back()) {
      unsent_.push_front(std::move(worker.units.back().attempt));
    }
    worker.process.reset();
    worker.tainted = false;
  }

  WorkSource& source_;
  std::vector<Worker>& workers_;
  MachineCheck& machine_;
  CrashPolicy crashes_{source_};
  std::deque<Attempt> unsent_;
  std::map<std::size_t, PairingPace> paces_;
};

}  // namespace

unsigned worker_count(const Tournament& tournament, unsigned jobs) {
  const unsigned max_jobs = process::allowed_core_count() / std::max(1U, tournament.cores);
  return jobs != 0 ? jobs : std::max(1U, max_jobs);
}

WorkerPool::WorkerPool(unsigned size) : workers_(size), machine_(size) {}
WorkerPool::~WorkerPool() = default;

void WorkerPool::play(WorkSource& source) { PlayLoop(source, workers_, machine_).run(); }

}  // namespace tourney::engine
