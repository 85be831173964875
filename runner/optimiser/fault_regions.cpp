#include "optimiser/fault_regions.hpp"

#include <utility>

namespace tourney::optimiser {
namespace {

using Side = FaultRegions::Side;

constexpr std::size_t most_boxes = 24;
constexpr std::size_t most_sides = 6;
// Log-likelihood ratios. Many boxes are tried, so chance alone gives several units.
constexpr double evidence_for_box = 7;
constexpr double evidence_for_side = 2.5;

constexpr double widest_margin = 0.999;

double distance(const Point& one, const Point& other) {
  double sum = 0;
  for (std::size_t i = 0; i < one.size(); ++i) sum += square(one[i] - other[i]);
  return std::sqrt(sum);
}

struct Tally {
  double faults = 0;
  double cases = 0;

  void add(const FaultCount& count) {
    faults += count.faults;
    cases += count.cases;
  }
  Tally without(const Tally& part) const { return {faults - part.faults, cases - part.cases}; }
  double log_likelihood() const {
    const auto term = [&](double count) { return count > 0 ? count * std::log(count / cases) : 0; };
    return term(faults) + term(cases - faults);
  }
  // How much likelier the counts are if `part` has a higher rate of its own.
  double evidence_for(const Tally& part) const {
    if (part.faults * cases <= faults * part.cases) return 0;
    return part.log_likelihood() + without(part).log_likelihood() - log_likelihood();
  }
};

Tally tally_of(const std::vector<FaultCount>& counts) {
  Tally tally;
  for (const FaultCount& count : counts) tally.add(count);
  return tally;
}

struct Cut {
  Side side;
  double evidence = 0;
};

// The side that best narrows a box, which holds `inside` of all the counts.
Cut best_cut(const Dimensions& dimensions, std::vector<FaultCount>& inside, const Tally& all) {
  const Tally box = tally_of(inside);
  Cut best;
  const auto consider = [&](const Side& side, const Tally& part) {
    const double evidence = all.evidence_for(part);
    if (evidence > best.evidence) best = {side, evidence};
  };
  for (std::size_t i = 0; i < dimensions.size(); ++i) {
    std::stable_sort(inside.begin(), inside.end(),
                     [&](const auto& a, const auto& b) { return a.point[i] < b.point[i]; });
    Tally below;
    for (std::size_t at = 0; at < inside.size(); ++at) {
      below.add(inside[at]);
      const double value = inside[at].point[i];
      const bool is_last = at + 1 == inside.size();
      if (!is_last && inside[at + 1].point[i] == value) continue;
      if (!dimensions[i].is_ordered) {
        consider({i, value, value}, std::exchange(below, {}));
      } else if (!is_last) {
        consider({i, value, inside[at + 1].point[i]}, below);
        consider({i, inside[at + 1].point[i], value}, box.without(below));
      }
    }
  }
  return best;
}

bool in_box(const std::vector<Side>& box, const Point& point, double margin) {
  return std::all_of(box.begin(), box.end(),
                     [&](const Side& side) { return side.contains(point, margin); });
}

// Empty if no box stands out.
std::vector<Side> worst_box(const Dimensions& dimensions, std::vector<FaultCount> inside) {
  const Tally all = tally_of(inside);
  std::vector<Side> box;
  double evidence = 0;
  while (all.faults > 0 && box.size() < most_sides) {
    const Cut cut = best_cut(dimensions, inside, all);
    if (cut.evidence < evidence + evidence_for_side) break;
    evidence = cut.evidence;
    box.push_back(cut.side);
    std::erase_if(inside, [&](const auto& count) { return !cut.side.contains(count.point, 0); });
  }
  if (evidence < evidence_for_box + evidence_for_side * static_cast<double>(box.size())) return {};
  return box;
}

}  // namespace

bool FaultRegions::Side::contains(const Point& point, double margin) const {
  if (inside == outside) return point[dimension] == inside;
  return (point[dimension] - inside) / (outside - inside) <= margin;
}

FaultRegions::FaultRegions(const Dimensions& dimensions, std::vector<FaultCount> counts) {
  while (boxes_.size() < most_boxes) {
    const std::vector<Side> box = worst_box(dimensions, counts);
    if (box.empty()) break;
    const Tally before = tally_of(counts);
    std::erase_if(counts, [&](const FaultCount& count) { return in_box(box, count.point, 0); });
    const Tally inside = before.without(tally_of(counts));
    rates_.push_back(inside.faults / inside.cases);
    boxes_.push_back(box);
  }
  for (FaultCount& count : counts) {
    if (2 * count.faults >= count.cases) {
      strays_.push_back({std::move(count.point)});
    } else if (!contains(count.point, widest_margin)) {
      safe_.push_back(std::move(count.point));
    }
  }
  for (Stray& stray : strays_) stray.radius = distance(stray.point, nearest_safe(stray.point)) / 2;
}

bool FaultRegions::may_fault(const Point& point) const {
  return contains(point, widest_margin) ||
         std::any_of(strays_.begin(), strays_.end(), [&](const Stray& stray) {
           return distance(stray.point, point) < stray.radius;
         });
}

double FaultRegions::rate(const Point& point) const {
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    if (in_box(boxes_[i], point, 0.5)) return rates_[i];
  }
  return 0;
}

Point FaultRegions::nearest_safe(const Point& point) const {
  if (safe_.empty()) return point;
  return *std::min_element(safe_.begin(), safe_.end(), [&](const Point& a, const Point& b) {
    return distance(a, point) < distance(b, point);
  });
}

bool FaultRegions::contains(const Point& point, double margin) const {
  return std::any_of(boxes_.begin(), boxes_.end(),
                     [&](const std::vector<Side>& box) { return in_box(box, point, margin); });
}

}  // namespace tourney::optimiser
