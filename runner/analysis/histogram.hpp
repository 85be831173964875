// Histograms of the best entrants' scores, round lengths and move times. They are made from the
// bins in the running totals, so no round is read.
#pragma once

#include <utility>

#include "analysis/standings.hpp"

namespace tourney::analysis {

inline constexpr std::size_t max_histogram_series = 8;

enum class HistogramKind : std::uint8_t { score, plies, longest_move_ms };

struct Histogram {
  std::vector<std::pair<double, double>> buckets;  // lowest and highest value; the same for all
  bool is_logarithmic = false;
  // An entrant's name, and the share of its rounds in each bucket.
  std::vector<std::pair<std::string, std::vector<double>>> series;
};

// Returns nothing unless the values fill more than one bucket. `pairings` must have their bins.
std::optional<Histogram> histogram_of(HistogramKind kind, const Standings& standings,
                                      const std::vector<db::StoredPairing>& pairings);

}  // namespace tourney::analysis
