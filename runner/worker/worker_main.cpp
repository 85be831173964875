// tourney-worker: answers the runner's requests, one at a time, by passing each to the game's
// referee. It kills its players when it exits.
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "core/malloc_tuning.hpp"
#include "external/external_referee.hpp"
#include "process/cores.hpp"
#include "referee/referee.hpp"
#include "worker/channel.hpp"
#include "worker/messages.hpp"
#include "worker/watchdog.hpp"

namespace tourney::worker {
namespace {

class Worker {
 public:
  [[noreturn]] void serve() {
    start_watchdog(heartbeat_);
    std::string body;
    for (MessageSize size = 0; read_exactly(channel_.in.get(), &size, sizeof size);) {
      body.resize(size);
      if (!read_exactly(channel_.in.get(), body.data(), size)) break;
      heartbeat_.beat(Activity::game);
      const Reply reply = answer_or_error(decode_request(body));
      send(reply);
      const auto* error = std::get_if<ErrorReply>(&reply);
      if (error != nullptr && error->kind == ErrorReply::Kind::isolation_needed) break;
    }
    exit_worker({});
  }

 private:
  void send(const Reply& reply) {
    heartbeat_.beat(Activity::waiting);
    while (worker_is_exiting()) pause();
    if (!write_all(channel_.out.get(), encode(reply))) exit_worker({});
  }

  Reply answer_or_error(const Request& request) {
    try {
      return std::visit([&](const auto& asked) -> Reply { return answer(asked); }, request);
    } catch (const std::exception& error) {
      return to_error_reply(error);
    }
  }

  referee::Referee& referee(const GameSpec& game) {
    if (!referee_ || game != game_) {
      referee_ = game.is_plugin() ? referee::make_plugin_referee(game, heartbeat_)
                                  : external::make_external_referee(game, heartbeat_);
      game_ = game;
    }
    return *referee_;
  }

  GameInfo answer(const ask::DescribeGame& asked) { return referee(asked.game).describe(); }
  SetupInfo answer(const ask::DescribeSetup& asked) {
    return referee(asked.setup.game).describe(asked.setup);
  }
  Done answer(const ask::CheckHandshake& asked) {
    referee(asked.request.setup.game).check_handshake(asked.request);
    return {};
  }
  DecodedReplay answer(const ask::DecodeReplay& asked) {
    return referee(asked.setup.game).decode_replay(asked.setup, asked.round, asked.options);
  }
  std::vector<Mismatch> answer(const ask::Verify& asked) {
    return referee(asked.setup.game).verify(asked.setup, asked.records);
  }
  std::string answer(const ask::Export& asked) {
    return referee(asked.setup.game).export_rounds(asked.setup, asked.records, asked.labels);
  }
  std::vector<CheckResult> answer(const ask::Audit& asked) {
    return referee(asked.setup.game).audit(asked.setup, asked.key, asked.rounds);
  }

  PlayResult answer(const ask::Play& asked) {
    const PlayRequest& request = asked.request;
    const bool starts_processes = !std::ranges::all_of(
        request.players, [](const PlayerSpec& player) { return player.shares_worker(); });
    if (starts_processes && request.cores != 0 && !cores_) cores_.emplace(request.cores);
    Trace trace;
    if (asked.traced) trace = [this](const TraceEvent& event) { send(event); };
    const Clock::time_point start = Clock::now();
    Records records = referee(request.setup.game).play(request, trace);
    if (passed_memory_limit(heartbeat_)) exit_worker({static_cast<int>(WatchdogAlarm::memory)});
    return {std::move(records), Clock::now() - start};
  }

  Channel channel_;
  Heartbeat heartbeat_;
  GameSpec game_;
  std::unique_ptr<referee::Referee> referee_;
  std::optional<process::CoreClaim> cores_;
};

}  // namespace
}  // namespace tourney::worker

int main() {
  try {
    tourney::keep_freed_buffers();
    tourney::process::adopt_orphans();
    // Sent when the runner dies, however it does.
    std::signal(SIGTERM, [](int) { tourney::worker::exit_worker({.signal = SIGTERM}); });
    tourney::worker::Worker().serve();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    tourney::worker::exit_worker({3});
  }
}
