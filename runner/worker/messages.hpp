// The messages between the runner and a worker. Both come from one build, so the encoding has no
// version.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/check_results.hpp"
#include "core/decoded_replay.hpp"
#include "core/play_request.hpp"
#include "core/records.hpp"
#include "core/trace.hpp"
#include "referee/export_rounds.hpp"

namespace tourney::worker {
namespace ask {

struct DescribeGame {
  GameSpec game;
};
struct DescribeSetup {
  GameSetup setup;
};
struct CheckHandshake {
  PlayRequest request;
};
struct Play {
  PlayRequest request;
  bool traced = false;  // TraceEvents come before the answer
};
struct DecodeReplay {
  GameSetup setup;
  Round round;
  DecodeOptions options;
};
struct Verify {
  GameSetup setup;
  Records records;
};
struct Export {
  GameSetup setup;
  Records records;
  referee::ExportLabels labels;
};
struct Audit {
  GameSetup setup;
  SeedKey key{};
  std::uint64_t rounds = 0;
};

}  // namespace ask

struct Done {};

struct PlayResult {
  Records records;
  Duration elapsed{};
};

// An exception in the worker. After `isolation_needed`, the worker exits.
struct ErrorReply {
  enum class Kind : std::uint8_t { input, failure, isolation_needed };
  Kind kind = Kind::failure;
  std::string message;
};
ErrorReply to_error_reply(const std::exception& error);
[[noreturn]] void throw_error(const ErrorReply& error);

using Request = std::variant<ask::DescribeGame, ask::DescribeSetup, ask::Play, ask::DecodeReplay,
                             ask::Verify, ask::Export, ask::Audit, ask::CheckHandshake>;
using Reply = std::variant<ErrorReply, GameInfo, SetupInfo, PlayResult, TraceEvent, DecodedReplay,
                           std::vector<Mismatch>, std::vector<CheckResult>,
                           std::vector<StrategyInfo>, std::string, Done>;

// A message is its size, then a body of that many bytes. Decoding throws Failure for a bad body.
using MessageSize = std::uint64_t;
std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(std::string_view body);
Reply decode_reply(std::string_view body);

// The exit statuses with which a worker's watchdog ends it.
enum class WatchdogAlarm : std::uint8_t { time = 90, idle, memory, game, threads };

}  // namespace tourney::worker
