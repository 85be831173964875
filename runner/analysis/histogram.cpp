#include "analysis/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::analysis {
namespace {

constexpr double min_buckets = 20;
// By HistogramKind. More buckets than the stored bins can fill would show only the bins' edges.
constexpr double max_buckets[] = {128, 20, 30};
// Above this ratio of highest to lowest, equal buckets would leave most values in the first.
constexpr double logarithmic_ratio = 200;

using StoredBins = std::vector<db::HistogramBin>;
// Each entrant's name and its bins. These come from all its pairings, so they may overlap.
using BinsByEntrant = std::vector<std::pair<std::string, StoredBins>>;

BinsByEntrant collect_bins(HistogramKind kind, const Standings& standings,
                           const std::vector<db::StoredPairing>& pairings) {
  std::map<std::int64_t, StoredBins> by_version;
  for (const db::StoredPairing& pairing : pairings) {
    for (std::size_t position = 0; position < pairing.totals.positions.size(); ++position) {
      const db::PositionTotals& totals = pairing.totals.positions[position];
      const StoredBins& bins = kind == HistogramKind::plies   ? pairing.totals.plies_bins
                               : kind == HistogramKind::score ? totals.score_bins
                                                              : totals.longest_move_bins;
      StoredBins& all = by_version[pairing.versions[position]];
      all.insert(all.end(), bins.begin(), bins.end());
    }
  }
  BinsByEntrant entrants;
  for (const bool in_roster : {true, false}) {
    for (const Standing& row : standings.rows) {
      StoredBins& bins = by_version[row.entry.version.id];
      if (row.entry.in_roster != in_roster || bins.empty()) continue;
      if (entrants.size() < max_histogram_series) entrants.emplace_back(row.name, std::move(bins));
    }
  }
  return entrants;
}

// Bucket i holds edges[i] <= value < edges[i + 1].
struct Buckets {
  std::vector<double> edges;
  bool whole_numbers = false;
  bool is_logarithmic = false;
};

Buckets choose_buckets(HistogramKind kind, const BinsByEntrant& entrants) {
  const bool is_time = kind == HistogramKind::longest_move_ms;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double values = 0;
  Buckets buckets{.whole_numbers = !is_time};
  for (const auto& [name, bins] : entrants) {
    for (const db::HistogramBin& bin : bins) {
      // A time of 0 was too short to measure, and goes in the first bucket.
      if (!is_time || bin.low > 0) low = std::min(low, bin.low);
      high = std::max(high, bin.high);
      values += static_cast<double>(bin.count);
      buckets.whole_numbers &= bin.low == std::floor(bin.low) && bin.high == std::floor(bin.high);
    }
  }
  if (is_time && low > high) low = high = 1;
  const double count = std::clamp(2 * std::sqrt(values / static_cast<double>(entrants.size())),
                                  min_buckets, max_buckets[static_cast<int>(kind)]);
  const bool one_per_value = buckets.whole_numbers && high - low < count;
  buckets.is_logarithmic = is_time || (!one_per_value && low > 0 && high > logarithmic_ratio * low);
  const double growth = std::pow(std::max(high / low, 2.0), 1 / count);
  const double width = high > low ? (high - low) / count : 1;

  buckets.edges = {low};
  while (buckets.edges.size() < 2 || buckets.edges.back() <= high) {
    const double edge = buckets.edges.back();
    double next = buckets.is_logarithmic ? edge * growth : edge + width;
    if (buckets.whole_numbers) next = std::ceil(next);
    buckets.edges.push_back(std::max(next, std::nextafter(edge, HUGE_VAL)));
  }
  return buckets;
}

// A bin that overlaps several buckets is spread evenly over them.
std::vector<double> shares_by_bucket(const Buckets& buckets, const StoredBins& bins) {
  std::vector<double> shares(buckets.edges.size() - 1);
  double total = 0;
  for (const db::HistogramBin& bin : bins) total += static_cast<double>(bin.count);
  for (const db::HistogramBin& bin : bins) {
    const double end = bin.high + (buckets.whole_numbers ? 1 : 0);
    double placed = 0;
    for (std::size_t i = 0; i < shares.size() && placed < 1; ++i) {
      const double edge = buckets.edges[i + 1];
      const double below = end > bin.low ? std::clamp((edge - bin.low) / (end - bin.low), 0.0, 1.0)
                                         : static_cast<double>(bin.low < edge);
      shares[i] += (below - placed) * static_cast<double>(bin.count) / total;
      placed = below;
    }
  }
  return shares;
}

}  // namespace

std::optional<Histogram> histogram_of(HistogramKind kind, const Standings& standings,
                                      const std::vector<db::StoredPairing>& pairings) {
  const BinsByEntrant entrants = collect_bins(kind, standings, pairings);
  if (entrants.empty()) return std::nullopt;
  const Buckets buckets = choose_buckets(kind, entrants);
  if (buckets.edges.size() == 2) return std::nullopt;
  const double scale = kind == HistogramKind::longest_move_ms ? 1e-6 : 1;  // stored as nanoseconds
  Histogram histogram{.is_logarithmic = buckets.is_logarithmic};
  for (std::size_t i = 0; i + 1 < buckets.edges.size(); ++i) {
    const double high = buckets.edges[i + 1] - (buckets.whole_numbers ? 1 : 0);
    histogram.buckets.emplace_back(buckets.edges[i] * scale, high * scale);
  }
  for (const auto& [name, bins] : entrants) {
    histogram.series.emplace_back(name, shares_by_bucket(buckets, bins));
  }
  return histogram;
}

}  // namespace tourney::analysis
