// Asks helper processes about games, libraries and stored rounds, so that the runner, which owns
// the database, never runs plugin code.
#pragma once

#include <memory>
#include <vector>

#include "core/check_results.hpp"
#include "core/decoded_replay.hpp"
#include "core/play_request.hpp"
#include "core/records.hpp"
#include "core/trace.hpp"
#include "process/launch.hpp"
#include "referee/export_rounds.hpp"

namespace tourney::worker {

class WorkerProcess;

// Calls throw InputError for what the user can fix, and Failure if the game crashes, hangs or
// breaks the ABI's rules. The worker starts on first use, and again after it dies. It ends with the
// thread that started it, so use a WorkerClient from one thread only.
class WorkerClient {
 public:
  WorkerClient();
  ~WorkerClient();

  GameInfo describe_game(const GameSpec& game);
  // The settings must already be checked against GameInfo::settings, with defaults filled in.
  SetupInfo describe_setup(const GameSetup& setup);
  // Lists the strategies in player.library. It is loaded isolated, and sandboxed if the player is.
  std::vector<StrategyInfo> describe_library(const PlayerSpec& player);
  // Creates a library's strategy, or executes a command and ends it after any handshake.
  void try_start(const GameSetup& setup, const PlayerSpec& player, const Strings& hidden);
  // Starts a command only if its protocol has a handshake. Throws InputError if that refuses it.
  void check_handshake(const GameSetup& setup, const PlayerSpec& player, const Strings& hidden);

  DecodedReplay decode_replay(const GameSetup& setup, const Round& round,
                              const DecodeOptions& options);
  std::vector<Mismatch> verify(const GameSetup& setup, const Records& records);
  // Give it many rounds of one pairing at a time.
  std::string export_rounds(const GameSetup& setup, const Records& records,
                            const referee::ExportLabels& labels);
  std::vector<CheckResult> audit(const GameSetup& setup, const SeedKey& key, std::uint64_t rounds);
  // Plays outside a tournament, with every library isolated.
  Records play(PlayRequest request, const Trace& trace = {});

 private:
  template <class Answer, class Question>
  Answer call(const GameSpec& game, Question question, const Trace& trace = {});

  std::unique_ptr<WorkerProcess> worker_;
};

// Plays case 0, unrotated, in a helper that shares our terminal. The person takes `seat`.
Round play_with_person(const PlayRequest& request, unsigned seat);

// How a worker starts the program in `seat`, when the process's first round is `round_index`.
process::Launch program_launch(const PlayRequest& request, unsigned seat,
                               std::uint64_t round_index);

// The names of the games that come with tourney.
Strings bundled_games();

}  // namespace tourney::worker
