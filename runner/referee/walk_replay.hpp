// Plays the moves of a stored round on its game again, and reports each step to a listener.
#pragma once

#include <array>
#include <bit>
#include <span>
#include <string_view>

#include "core/errors.hpp"
#include "core/heartbeat.hpp"
#include "core/replay.hpp"
#include "loader/game_instance.hpp"

namespace tourney::referee {

using loader::GameInstance;
using loader::Move;

struct Action {
  unsigned seat = 0;
  bool forfeit = false;
  Move move = 0;
};

// The events, in order. A listener derives from this, and hides the functions that it needs.
struct ReplayListener {
  void round_begins() {}
  void turn_begins(std::span<const Action>) {}
  void before_action(const Action&) {}
  void after_action(const Action&) {}
  void turn_ends(std::span<const Action>) {}
};

// Throws InputError if the moves do not make a whole round.
template <class Listener = ReplayListener>
loader::Outcome walk_replay(GameInstance& game, const RoundRow& row, std::string_view replay,
                            std::span<const SeatRow> seats, Heartbeat& heartbeat,
                            Listener&& listener = {}) {
  const auto damaged = [](const std::string& how) {
    return InputError("the replay is damaged: " + how);
  };
  const std::size_t packed_size = (std::size_t{row.plies} * game.move_bits() + 7) / 8;
  const std::string_view packed = game.has_files() ? replay.substr(0, packed_size) : replay;
  const std::vector<Move> moves = unpack_moves(packed, game.move_bits(), row.plies);
  std::size_t ply = 0;
  SeatMask movers = game.movers(game.begin_replay(row.seed, row.index / game.setup().rotations(),
                                                  replay.substr(packed.size())));
  listener.round_begins();
  while (movers != 0) {
    std::array<Action, max_seats> slots;
    std::size_t count = 0;
    for (; movers != 0; movers &= movers - 1) {
      Action& action = slots[count++];
      action.seat = std::countr_zero(movers);
      for (const SeatRow& seat : seats) {
        action.forfeit = action.forfeit || (seat.seat == action.seat && seat.forfeit_ply == ply);
      }
      if (action.forfeit) continue;
      if (ply == moves.size()) throw damaged("its moves end before the round does");
      action.move = moves[ply++];
    }
    const std::span<const Action> actions(slots.data(), count);
    heartbeat.beat(Activity::game);
    listener.turn_begins(actions);
    tourney_turn turn = TOURNEY_OVER;
    for (const Action& action : actions) {
      listener.before_action(action);
      turn = action.forfeit ? game.forfeit(action.seat) : game.play(action.seat, action.move);
      if (turn == TOURNEY_ILLEGAL) {
        throw damaged("move " + std::to_string(ply) +
                      " is illegal: " + game.illegal_reason(action.move));
      }
      listener.after_action(action);
    }
    movers = game.movers(turn);
    listener.turn_ends(actions);
  }
  if (ply != moves.size()) throw damaged("the round ends before its moves do");
  return game.outcome();
}

}  // namespace tourney::referee
