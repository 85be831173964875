// The interface through which the round loop asks a player for moves, and the kinds of player.
#pragma once

#include <memory>
#include <stdexcept>
#include <vector>

#include "core/records.hpp"
#include "loader/game_instance.hpp"
#include "players/round_clocks.hpp"
#include "players/seat_context.hpp"

namespace tourney::players {

using loader::GameInstance;
using loader::Move;

// A Player holds one seat for one batch.
class Player {
 public:
  virtual ~Player() = default;

  // Called after the game has begun the round.
  virtual void begin(std::uint64_t case_index) = 0;
  // Returns false after a fault, and puts the verdict and reason in `row`.
  virtual bool choose(Move& move, SeatRow& row) = 0;
  // Reports TOURNEY_MOVED or TOURNEY_FORFEITED, for any seat.
  virtual void tell(unsigned /*event*/, unsigned /*seat*/, Move) {}
  // Adds the usage and evidence to `row`, which holds the round's verdict. Under a judge, a
  // program's bad exit may still change that verdict.
  virtual void end(SeatRow& row, std::vector<MetricRow>& metrics) = 0;
};

// All seats share `clocks`. Each player resets and charges its own.
std::unique_ptr<Player> make_program_player(GameInstance& game, const SeatContext& context,
                                            RoundClocks& clocks);
std::unique_ptr<Player> make_isolated_library_player(GameInstance& game, const SeatContext& context,
                                                     RoundClocks& clocks);
std::unique_ptr<Player> make_person_player(GameInstance& game, unsigned seat);

// Runs a program's handshake, if its protocol has one. Throws InputError if the protocol refuses
// the program or its parameters.
void check_handshake(GameInstance& game, const SeatContext& context);

// Something went wrong while libraries shared the worker's memory. Any of them may be the cause, so
// nothing is scored, and the runner plays the request again with each library isolated.
struct IsolationNeeded : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tourney::players
