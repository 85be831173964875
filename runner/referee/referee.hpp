// The interface through which a worker uses a game, whatever its kind of referee.
#pragma once

#include <memory>
#include <vector>

#include "core/check_results.hpp"
#include "core/decoded_replay.hpp"
#include "core/heartbeat.hpp"
#include "core/play_request.hpp"
#include "core/records.hpp"
#include "core/trace.hpp"
#include "referee/export_rounds.hpp"

namespace tourney::referee {

// A player's fault goes into the Records. The game's own error throws Failure, and bad settings
// throw InputError. While a referee waits for another process, it must say so on the Heartbeat.
class Referee {
 public:
  virtual ~Referee() = default;

  virtual GameInfo describe() = 0;
  virtual SetupInfo describe(const GameSetup& setup) = 0;
  // For the request's only player, a program. See players::check_handshake.
  virtual void check_handshake(const PlayRequest& /*request*/) {}
  virtual Records play(const PlayRequest& request, const Trace& trace) = 0;
  virtual DecodedReplay decode_replay(const GameSetup& setup, const Round& round,
                                      const DecodeOptions& options) = 0;
  virtual std::vector<Mismatch> verify(const GameSetup& setup, const Records& records) = 0;
  virtual std::string export_rounds(const GameSetup& setup, const Records& records,
                                    const ExportLabels& labels) = 0;
  // Plays random rounds to check that the game follows the ABI's rules.
  virtual std::vector<CheckResult> audit(const GameSetup& setup, const SeedKey& key,
                                         std::uint64_t rounds) = 0;
};

// Its `play` throws IsolationNeeded for any error that a library in this process may have caused.
std::unique_ptr<Referee> make_plugin_referee(const GameSpec& game, Heartbeat& heartbeat);

}  // namespace tourney::referee
