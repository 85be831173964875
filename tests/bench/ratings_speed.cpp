// Prints the seconds that it takes to rate a full round-robin of 500 entrants, 4 Elo apart.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>

#include "stats/ratings.hpp"
#include "stats/sample.hpp"

int main() {
  constexpr std::size_t entrants = 500;
  constexpr int games = 100;
  std::mt19937 random(1);
  std::vector<tourney::stats::PairResult> meetings;
  for (std::size_t first = 0; first < entrants; ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      std::binomial_distribution wins(games, tourney::stats::score_of_elo(4.0 * (first - second)));
      meetings.push_back({first, second, static_cast<double>(wins(random)), games});
    }
  }
  const auto began = std::chrono::steady_clock::now();
  const auto ratings = tourney::stats::rate_league({entrants, meetings}).ratings;
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - began;
  std::printf("%.4f\n", time.count());
  const double best = ratings.back().value_or(tourney::stats::Rating{}).elo;
  return std::abs(best - 2.0 * entrants) < 50 ? 0 : 1;
}
