// Times `champion` against the jury at n = 20, on bitboards and with a plain queue search, over the
// same rounds.
#include <chrono>
#include <cstdio>

#include "field.hpp"
#include "moves.hpp"
#include "strategies/champion.hpp"
#include "strategies/queue_search.hpp"

namespace {

namespace ko = tourney::knockout;
namespace sdk = tourney::sdk;
constexpr int n = 20;

struct QueueChampion {
  void begin(const sdk::Round& /*round*/) {}
  sdk::Move choose(const ko::View& view) {
    return ko::champion_move(view, [&](int cell) { return search.divide(view, cell).mine; });
  }
  ko::QueueSearch search;
};

struct Timing {
  double microseconds;  // a move; the rules and the jury add about 0.02
  std::uint64_t fingerprint;
};

template <class Player>
Timing time_rounds(Player player, int rounds) {
  ko::Field field(n);
  sdk::Random jury(1);
  std::uint64_t moves = 0;
  std::uint64_t fingerprint = 0;
  const auto began = std::chrono::steady_clock::now();
  for (int round = 0; round < rounds; ++round) {
    field.reset();
    player.begin({});
    for (const ko::View& view = field.view(); view.moves != 0;) {
      const bool mine = view.ply % 2 == 0;
      const sdk::Move move = mine ? player.choose(view) : ko::random_move(view.moves, jury);
      moves += mine;
      fingerprint = fingerprint * 7 + move;
      field.advance(move);
    }
  }
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - began;
  return {time.count() / static_cast<double>(moves), fingerprint};
}

}  // namespace

int main(int count, char** words) {
  const int rounds = count == 2 ? std::atoi(words[1]) : 1000;
  if (count > 2 || rounds <= 0) {
    std::fputs("usage: knockout-champion-speed [ROUNDS]\n", stderr);
    return 2;
  }
  const Timing best = time_rounds(ko::Champion(n, ko::Champion::Vectors::best), rounds);
  const Timing baseline = time_rounds(ko::Champion(n, ko::Champion::Vectors::baseline), rounds);
  const Timing queue = time_rounds(QueueChampion{}, rounds);
  if (best.fingerprint != queue.fingerprint || baseline.fingerprint != queue.fingerprint) {
    std::fputs("the searches chose different moves\n", stderr);
    return 1;
  }
  std::printf("{\"bitboards_us\": %.4f, \"baseline_vectors_us\": %.4f, \"queue_us\": %.4f}\n",
              best.microseconds, baseline.microseconds, queue.microseconds);
}
