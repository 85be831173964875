#include "referee/random_round.hpp"

#include <fmt/format.h>

#include <tourney/values.hpp>

#include "referee/walk_replay.hpp"

namespace tourney::referee {
namespace {

constexpr unsigned max_tries = 20'000;
constexpr std::uint32_t max_random_plies = 100'000;

void mix_view(std::size_t& hash, std::string_view view) {
  hash = hash * 31 + std::hash<std::string_view>{}(view);
}

struct ViewHasher : ReplayListener {
  GameInstance& game;
  std::size_t hash = 0;
  void turn_begins(std::span<const Action> actions) {
    for (const Action& action : actions) mix_view(hash, game.view(action.seat));
  }
};

class RandomMover {
 public:
  RandomMover(GameInstance& game, std::uint64_t seed, RandomRound& played)
      : game_(game), random_(~seed), played_(played) {}

  sdk::Random& random() { return random_; }

  // Plays a move, and returns it with the game's answer. Returns nothing if no try was legal.
  std::optional<std::pair<Move, tourney_turn>> move(unsigned seat, bool alone) {
    const std::string view(alone ? game_.view(seat) : "");
    for (unsigned attempt = 0; attempt < max_tries; ++attempt) {
      // In a wide range, the legal moves are often the small numbers.
      const unsigned bits =
          attempt % 2 == 0 ? game_.move_bits() : 1 + random_.below(game_.move_bits());
      const Move move = random_.next() >> (64 - bits);
      const tourney_turn turn = game_.play(seat, move);
      if (turn != TOURNEY_ILLEGAL) return std::pair{move, turn};
      ++played_.illegal_moves;
      if (game_.error().empty())
        played_.problem = fmt::format("move {} is refused without a reason", move);
      if (alone && game_.view(seat) != view) {
        played_.problem = fmt::format("refusing move {} changed the table", move);
      }
    }
    played_.stuck = true;
    return std::nullopt;
  }

 private:
  GameInstance& game_;
  sdk::Random random_;
  RandomRound& played_;
};

}  // namespace

RandomRound play_random_round(GameInstance& game, std::uint64_t seed, std::uint64_t case_index,
                              Heartbeat& heartbeat) {
  RandomRound played;
  Round& round = played.round;
  round.row = {case_index * game.setup().rotations(), seed};
  for (unsigned seat = 0; seat < game.setup().seats; ++seat) {
    round.seats.push_back({round.row.index, seat});
  }
  RandomMover mover(game, seed, played);
  const std::uint32_t quitting_ply = case_index % 4 == 3 ? mover.random().below(8) : max_plies;
  std::vector<Move> moves;
  for (SeatMask movers = game.movers(game.begin(seed, case_index)); movers != 0;) {
    heartbeat.beat(Activity::game);
    for (SeatMask left = movers; left != 0; left &= left - 1) {
      mix_view(played.views, game.view(std::countr_zero(left)));
    }
    tourney_turn turn = TOURNEY_OVER;
    for (SeatMask left = movers; left != 0; left &= left - 1) {
      const unsigned seat = std::countr_zero(left);
      const bool quits = (round.row.plies == quitting_ply && game.forfeited() == 0) ||
                         round.row.plies >= max_random_plies;
      if (const auto made = quits ? std::nullopt : mover.move(seat, std::has_single_bit(movers))) {
        moves.push_back(made->first);
        ++round.row.plies;
        turn = made->second;
      } else {
        round.seats[seat].verdict = Verdict::wa;
        round.seats[seat].forfeit_ply = round.row.plies;
        turn = game.forfeit(seat);
      }
    }
    movers = game.movers(turn);
  }
  pack_moves(moves, game.move_bits(), round.replay);
  round.replay += game.excerpt();
  const loader::Outcome outcome = game.outcome();
  round.row.ranks = outcome.ranks;
  for (SeatRow& row : round.seats) row.score = outcome.result.score[row.seat];
  game.report(round.metrics);
  round.metrics.clear();
  return played;
}

std::size_t views_hash(GameInstance& game, const Round& round, Heartbeat& heartbeat) {
  ViewHasher hasher{{}, game};
  walk_replay(game, round.row, round.replay, round.seats, heartbeat, hasher);
  return hasher.hash;
}

}  // namespace tourney::referee
