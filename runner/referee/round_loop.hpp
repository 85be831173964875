// Plays one round of a plugin's game: asks the players for moves, applies them, records the result.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "core/errors.hpp"
#include "core/heartbeat.hpp"
#include "core/replay.hpp"
#include "players/library_player.hpp"

namespace tourney::referee {

using loader::GameInstance;
using loader::Move;
using players::LibraryPlayer;

struct RoundPlan {
  std::uint64_t index = 0;
  std::uint64_t case_index = 0;
  std::uint64_t seed = 0;
  // Under a judge, the round is part of a test of `test_size` rounds. Otherwise the size is 0.
  std::uint64_t index_in_test = 0;
  std::uint64_t test_size = 0;
};

// The fast path between libraries: it plays while seat 0 or seat 1 moves alone, and stores the
// moves from `next` up to `end`. Returns the game's last answer, unchecked. All that it uses is in
// local variables, because on some processors following a pointer costs more than the move.
[[gnu::noinline]] inline tourney_turn take_fast_turns(
    GameInstance& game, std::span<const std::unique_ptr<LibraryPlayer>> players,
    Heartbeat& heartbeat, tourney_turn turn, Move*& next, const Move* end) {
  const auto view = game.abi().view;
  const auto play = game.abi().play;
  void* const handle = game.handle();
  const Move largest = game.largest_move();
  const loader::Strategy::Chooser first = players.front()->strategy().chooser();
  const loader::Strategy::Chooser second =
      players[players.size() > 1 ? 1 : 0]->strategy().chooser();
  const tourney_turn second_turn = players.size() > 1 ? 2 : 1;
  Move* move = next;
  std::uint64_t mark = heartbeat.mark.load(std::memory_order_relaxed) & ~std::uint64_t{255};

  // Inlined for each seat, so that each call has one target to predict.
  const auto take = [&](unsigned seat, loader::Strategy::Chooser chooser)
      __attribute__((always_inline)) {
    mark += 256;
    heartbeat.mark.store(mark + static_cast<unsigned>(Activity::seat) + seat,
                         std::memory_order_relaxed);
    std::size_t size;
    const void* const shown = view(handle, seat, &size);
    if (shown == nullptr || size > GameInstance::max_view) [[unlikely]]
      game.fail("view");
    if (chooser.choose(chooser.player, shown, size, move) != 0 || *move > largest) [[unlikely]] {
      return tourney_turn{TOURNEY_ILLEGAL};
    }
    return play(handle, seat, *move++);
  };
  while (move != end) {
    if (turn == 1) {
      turn = take(0, first);
    } else if (turn == second_turn) {
      turn = take(1, second);
    } else {
      break;
    }
  }
  if (turn == TOURNEY_ILLEGAL)
    throw players::IsolationNeeded("a library failed or moved illegally");
  if (turn < 0) game.fail("play");
  next = move;
  return turn;
}

// `PlayerType` is Player, or LibraryPlayer if every seat holds one.
template <class PlayerType>
class RoundLoop {
 public:
  RoundLoop(GameInstance& game, std::span<const std::unique_ptr<PlayerType>> players,
            Heartbeat& heartbeat)
      : game_(game), players_(players), heartbeat_(heartbeat) {}

  // Adds the round to `records`, and returns the seats that had a fault.
  SeatMask play(const RoundPlan& plan, Records& records) {
    heartbeat_.next_round();
    plies_ = 0;
    SeatMask movers = game_.movers(game_.begin(plan.seed, plan.case_index));
    for (const auto& player : players_) player->begin(plan.case_index);
    while (movers != 0) movers = game_.movers(take_turns(movers));
    const std::size_t replay_offset = records.replays.size();
    pack_moves({moves_.data(), plies_}, game_.move_bits(), records.replays);
    if (game_.has_files()) records.replays += game_.excerpt();
    const loader::Outcome outcome = game_.outcome();
    records.add_row({plan.index, plan.seed, plies_, outcome.ranks}, replay_offset);
    return finish_round(plan, outcome, records);
  }

 private:
  tourney_turn take_turns(SeatMask movers) {
    if constexpr (std::is_same_v<PlayerType, LibraryPlayer>) {
      if (movers <= 2) {
        if (plies_ == moves_.size()) grow_moves();
        Move* next = moves_.data() + plies_;
        const tourney_turn turn = take_fast_turns(game_, players_, heartbeat_, movers, next,
                                                  moves_.data() + moves_.size());
        plies_ = next - moves_.data();
        return turn;
      }
    }
    return std::has_single_bit(movers) ? take_turn(std::countr_zero(movers))
                                       : take_simultaneous_turn(movers);
  }

  tourney_turn take_turn(unsigned seat) {
    Move move = 0;
    const bool chosen = players_[seat]->choose(move, rows_[seat]);
    const tourney_turn turn = apply(seat, chosen, move);
    announce(seat, move);
    return turn;
  }

  tourney_turn take_simultaneous_turn(SeatMask movers) {
    std::array<Move, max_seats> moves{};
    std::array<bool, max_seats> chosen{};
    tourney_turn turn = TOURNEY_OVER;
    const auto each_mover = [movers](const auto& act) {
      for (SeatMask left = movers; left != 0; left &= left - 1) act(std::countr_zero(left));
    };
    each_mover([&](int seat) { chosen[seat] = players_[seat]->choose(moves[seat], rows_[seat]); });
    each_mover([&](int seat) { turn = apply(seat, chosen[seat], moves[seat]); });
    each_mover([&](int seat) { announce(seat, moves[seat]); });
    return turn;
  }

  tourney_turn apply(unsigned seat, bool chosen, Move move) {
    const tourney_turn turn = chosen ? game_.play(seat, move) : TOURNEY_ILLEGAL;
    if (turn == TOURNEY_ILLEGAL) [[unlikely]]
      return forfeit(seat, chosen, move);
    if (plies_ == moves_.size()) [[unlikely]]
      grow_moves();
    moves_[plies_++] = move;
    return turn;
  }

  [[gnu::noinline]] void grow_moves() {
    if (plies_ == max_plies) throw Failure("the game played 10,000,000 plies in one round");
    moves_.resize(std::clamp(2 * plies_, 256U, max_plies));
  }

  [[gnu::noinline]] tourney_turn forfeit(unsigned seat, bool by_illegal_move, Move move) {
    SeatRow& row = rows_[seat];
    if (by_illegal_move) {
      row.verdict = Verdict::wa;
      row.reason = game_.illegal_reason(move);
    }
    row.forfeit_ply = plies_;
    return game_.forfeit(seat);
  }

  void announce(unsigned seat, Move move) {
    const unsigned event = rows_[seat].forfeit_ply ? TOURNEY_FORFEITED : TOURNEY_MOVED;
    for (const auto& player : players_) player->tell(event, seat, move);
  }

  SeatMask finish_round(const RoundPlan& plan, const loader::Outcome& outcome, Records& records) {
    game_.report(metrics_);
    if (plan.test_size != 0 && rows_[0].verdict == Verdict::ok) {
      loader::JudgeRuling ruling = game_.rule(plan.index_in_test, plan.test_size);
      rows_[0].reason = std::move(ruling.remark);
      if (!ruling.passed) rows_[0].verdict = Verdict::wa;
    }
    SeatMask faulted = 0;
    for (unsigned seat = 0; seat < players_.size(); ++seat) {
      SeatRow& row = rows_[seat];
      if (game_.scored()) row.score = outcome.result.score[seat];
      players_[seat]->end(row, metrics_);
      if (row.verdict != Verdict::ok) faulted |= 1U << seat;
      if (row.verdict == Verdict::ok && !row.score && !row.usage && row.reason.empty()) continue;
      row.index = plan.index;
      row.seat = seat;
      records.seats.push_back(std::exchange(row, {}));
    }
    if (!metrics_.empty()) store_metrics(plan.index, records);
    return faulted;
  }

  void store_metrics(std::uint64_t index, Records& records) {
    std::ranges::stable_sort(
        metrics_, [](const MetricRow& a, const MetricRow& b) { return a.seat < b.seat; });
    for (MetricRow& metric : metrics_) {
      metric.index = index;
      records.metrics.push_back(std::move(metric));
    }
    metrics_.clear();
  }

  GameInstance& game_;
  std::span<const std::unique_ptr<PlayerType>> players_;
  Heartbeat& heartbeat_;
  std::uint32_t plies_ = 0;
  std::vector<Move> moves_;
  std::array<SeatRow, max_seats> rows_;
  std::vector<MetricRow> metrics_;
};

}  // namespace tourney::referee
