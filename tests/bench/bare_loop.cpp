// The floor for library rounds: random against random at n = 20, in one loop that stores nothing.
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <tourney/random.h>

namespace {

constexpr int n = 20;
constexpr int stride = 2 * n + 3;
constexpr std::array<int, 6> steps{1, stride, stride - 1, -1, -stride, 1 - stride};
using Field = std::array<std::uint8_t, stride * stride>;

constexpr int cell(int x, int y) { return (y + n + 1) * stride + x + n + 1; }

constexpr Field start = [] {
  Field field{};
  for (int y = -n; y <= n; ++y) {
    for (int x = -n; x <= n; ++x) field[cell(x, y)] = x + y >= -n && x + y <= n;
  }
  field[cell(-n / 2, 0)] = field[cell(n / 2, 0)] = 0;
  return field;
}();

struct alignas(8) Choices {
  std::array<std::int8_t, 6> steps;
  std::uint8_t count;
};

constexpr auto choices = [] {
  std::array<Choices, 64> all{};
  for (unsigned set = 0; set < all.size(); ++set) {
    for (unsigned move = 0; move < steps.size(); ++move) {
      if (set >> move & 1U) all[set].steps[all[set].count++] = steps[move];
    }
  }
  return all;
}();

unsigned plies_of_a_round(std::uint64_t& random) {
  Field field = start;
  int me = cell(-n / 2, 0);
  int other = cell(n / 2, 0);
  for (unsigned ply = 0;; ++ply) {
    const auto free = [&](int move) { return field[me + steps[move]] << move; };
    const int set = free(0) | free(1) | free(2) | free(3) | free(4) | free(5);
    if (set == 0) return ply;
    me += choices[set].steps[tourney_random_below(&random, choices[set].count)];
    field[me] = 0;
    std::swap(me, other);
  }
}

}  // namespace

int main(int count, char** words) {
  const long long rounds = count == 2 ? std::atoll(words[1]) : 0;
  if (rounds <= 0) {
    std::fputs("usage: knockout-bare-loop ROUNDS\n", stderr);
    return 2;
  }
  const auto began = std::chrono::steady_clock::now();
  std::uint64_t random = 1;
  long long plies = 0;
  long long first_wins = 0;
  for (long long round = 0; round < rounds; ++round) {
    const unsigned length = plies_of_a_round(random);
    plies += length;
    first_wins += length % 2;
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - began;
  std::printf("{\"rounds\": %lld, \"first_wins\": %lld, \"plies\": %lld, \"seconds\": %.6f}\n",
              rounds, first_wins, plies, time.count());
}
