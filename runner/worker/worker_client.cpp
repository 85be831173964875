#include "worker/worker_client.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/tournament.hpp"
#include "loader/strategy.hpp"
#include "players/host_protocol.hpp"
#include "players/seat_context.hpp"
#include "process/capture.hpp"
#include "worker/worker_process.hpp"

namespace tourney::worker {
namespace {

// Runs tourney-host once, and returns the payload of its `done` frame.
std::string ask_host(const std::string& task, const GameSetup& setup, const PlayerSpec& player,
                     const Strings& hidden) {
  const Duration timeout = 4 * player.limits.startup_limit() + std::chrono::seconds(10);
  process::CaptureResult host;
  for (unsigned kills = 0; kills < process::max_outside_kills; ++kills) {
    host = process::capture(players::host_launch(task, setup, player, hidden), {timeout});
    if (!host.was_killed_from_outside()) break;
  }
  players::FrameHeader header{};
  if (host.output.size() >= sizeof header) {
    std::memcpy(&header, host.output.data(), sizeof header);
    std::string payload = host.output.substr(sizeof header, header.size);
    if (header.kind == players::FrameKind::done) return payload;
    throw InputError(payload);
  }
  throw InputError(fmt::format("{}: while it was being loaded, it {}{}{}",
                               loader::library_of(setup.game, player),
                               host.timed_out       ? "hung"
                               : host.out_of_memory ? "ran out of memory"
                                                    : process::to_text(host.exit),
                               host.errors.empty() ? "" : "\n", host.errors.substr(0, 2 * kib)));
}

}  // namespace

WorkerClient::WorkerClient() = default;
WorkerClient::~WorkerClient() = default;

template <class Answer, class Question>
Answer WorkerClient::call(const GameSpec& game, Question question, const Trace& trace) {
  const Request request(std::move(question));
  for (unsigned kills = 0;; ++kills) {
    if (!worker_) worker_ = std::make_unique<WorkerProcess>();
    worker_->send(request);
    while (std::optional<Reply> reply = worker_->await_reply()) {
      if (auto* answer = std::get_if<Answer>(&*reply)) return std::move(*answer);
      if (const auto* error = std::get_if<ErrorReply>(&*reply)) throw_error(*error);
      trace(std::get<TraceEvent>(*reply));
    }
    const WorkerDeath death = std::exchange(worker_, nullptr)->kill_and_reap();
    if (!death.from_outside || kills == process::max_outside_kills) {
      throw Failure(game_failure_text(game, death));
    }
  }
}

GameInfo WorkerClient::describe_game(const GameSpec& game) {
  return call<GameInfo>(game, ask::DescribeGame{game});
}

SetupInfo WorkerClient::describe_setup(const GameSetup& setup) {
  return call<SetupInfo>(setup.game, ask::DescribeSetup{setup});
}

std::vector<StrategyInfo> WorkerClient::describe_library(const PlayerSpec& player) {
  try {
    return std::get<std::vector<StrategyInfo>>(decode_reply(ask_host("describe", {}, player, {})));
  } catch (const std::bad_variant_access&) {
    throw InputError(player.library + ": it wrote to its host's connection");
  }
}

void WorkerClient::try_start(const GameSetup& setup, const PlayerSpec& player,
                             const Strings& hidden) {
  process::adopt_orphans();
  if (player.is_library()) {
    ask_host("try", setup, player, hidden);
    return;
  }
  process::Child(players::launch_of(player, hidden)).kill_and_reap();
  check_handshake(setup, player, hidden);
}

void WorkerClient::check_handshake(const GameSetup& setup, const PlayerSpec& player,
                                   const Strings& hidden) {
  call<Done>(setup.game, ask::CheckHandshake{
                             {.setup = setup, .players = {player}, .cores = 0, .hidden = hidden}});
}

DecodedReplay WorkerClient::decode_replay(const GameSetup& setup, const Round& round,
                                          const DecodeOptions& options) {
  return call<DecodedReplay>(setup.game, ask::DecodeReplay{setup, round, options});
}

std::vector<Mismatch> WorkerClient::verify(const GameSetup& setup, const Records& records) {
  return call<std::vector<Mismatch>>(setup.game, ask::Verify{setup, records});
}

std::string WorkerClient::export_rounds(const GameSetup& setup, const Records& records,
                                        const referee::ExportLabels& labels) {
  return call<std::string>(setup.game, ask::Export{setup, records, labels});
}

std::vector<CheckResult> WorkerClient::audit(const GameSetup& setup, const SeedKey& key,
                                             std::uint64_t rounds) {
  return call<std::vector<CheckResult>>(setup.game, ask::Audit{setup, key, rounds});
}

Records WorkerClient::play(PlayRequest request, const Trace& trace) {
  for (PlayerSpec& player : request.players) player.isolate = true;
  const GameSpec game = request.setup.game;
  return call<PlayResult>(game, ask::Play{std::move(request), static_cast<bool>(trace)}, trace)
      .records;
}

Round play_with_person(const PlayRequest& request, unsigned seat) {
  // The person has the helper's stdin and stdout, so the messages go through a file in memory.
  const Descriptor memory(memfd_create("round", MFD_CLOEXEC));
  if (!memory) throw_errno("make a file in memory");
  const std::string file = fmt::format("/proc/{}/fd/{}", getpid(), memory.get());
  write_file(file, encode(Request(ask::Play{request})));
  process::Child helper({.command = {helper_path("play"), file, std::to_string(seat)},
                         .input = STDIN_FILENO,
                         .output = STDOUT_FILENO,
                         .errors = STDERR_FILENO,
                         .foreground = true});
  const process::Exit exit = process::await_exit(helper.pid());
  const std::string message = read_file(file);
  if (!exit.clean() || message.empty())
    throw Failure(game_failure_text(request.setup.game, {to_text(exit)}));
  const Reply reply = decode_reply(message.substr(sizeof(MessageSize)));
  if (const auto* error = std::get_if<ErrorReply>(&reply)) throw_error(*error);
  return std::get<PlayResult>(reply).records.round(0);
}

process::Launch program_launch(const PlayRequest& request, unsigned seat,
                               std::uint64_t round_index) {
  const unsigned rotations = request.setup.rotations();
  const unsigned position = position_of(seat, round_index % rotations, request.setup.seats);
  Heartbeat unused;
  return players::launch_of({request, request.players[position], seat, 0, 0, unused, {}},
                            round_index / rotations);
}

Strings bundled_games() {
  Strings names;
  for (const auto& file : fs::directory_iterator(lib_folder() + "/games")) {
    if (file.path().extension() == ".so") names.push_back(file.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace tourney::worker
