// Scores between 0 and 1, one for each seed, and the Elo scale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

namespace tourney::stats {

struct Interval {
  double low = 0;
  double high = 0;
};

// A histogram of evenly spaced scores from 0 to 1. For example, three bins count losses, draws and
// wins, and five count the results of a pair of rounds with swapped seats.
struct Sample {
  std::vector<std::uint64_t> counts;

  double score_of(std::size_t bin) const {
    return static_cast<double>(bin) / static_cast<double>(counts.size() - 1);
  }
  std::uint64_t size() const;
  // One half if it is empty.
  double mean() const;
  double variance() const;
  // How many seeds scored more than, and less than, one half.
  std::uint64_t ahead() const;
  std::uint64_t behind() const;
};

inline constexpr double elo_per_logit = 400 / std::numbers::ln10;

// Infinite at 0 and 1.
double elo_of(double score);
double score_of_elo(double elo);

// Where an increasing function crosses zero, strictly between `low` and `high`.
template <class Function>
double find_root(double low, double high, Function function) {
  constexpr int halvings = 50;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (function(middle) < 0 ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace tourney::stats
