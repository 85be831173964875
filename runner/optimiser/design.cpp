#include "optimiser/design.hpp"

#include <array>

namespace tourney::optimiser {
namespace {

constexpr std::uint64_t case_limit = (std::uint64_t{1} << 31U) - 1;

Point anywhere(const Dimensions& dimensions, Random& random) {
  Point point;
  for (const Dimension& dimension : dimensions) point.push_back(any_value(dimension, random));
  return point;
}

// Draws points around the best one, at all distances.
class Proposals {
 public:
  Proposals(const Problem& problem, const Knowledge& known, Random& random)
      : problem_(problem), known_(known), random_(random), losses_(problem.dimensions.size()) {
    const double top = strength(known.best);
    for (std::size_t i = 0; i < losses_.size(); ++i) {
      usual_loss_ += known.model.frame().effect[i] / static_cast<double>(losses_.size());
      if (!problem.dimensions[i].is_ordered) continue;
      for (std::size_t rung = 0; rung < rungs; ++rung) {
        double loss = rung > 0 ? losses_[i][rung - 1] : 0;
        for (const double sign : {-1.0, 1.0}) {
          const double value =
              nearest(problem.dimensions[i], known.best[i] + sign * rung_width(rung));
          loss = std::max(loss, top - strength(with(known.best, i, value)));
        }
        losses_[i][rung] = loss;
      }
    }
  }

  Trial trial() {
    Trial drawn = at_any_distance();
    pull_in(drawn.point);
    if (drawn.rival) pull_in(*drawn.rival);
    return drawn;
  }

  Trial at_any_distance() {
    const Dimensions& dimensions = problem_.dimensions;
    const Point& best = known_.best;
    const double loss = usual_loss_ * random_.log_uniform(0.03, 10);
    const double kind = random_.uniform();
    Point point;
    if (kind < 0.6) {
      point = at_loss(loss);
    } else if (kind < 0.8) {
      // Contenders spread along ridges, which steps in single dimensions cannot follow.
      const double sign = random_.sign();
      const double times = sign * random_.log_uniform(1, 30);
      point = along(dimensions, best, contender(), times);
    } else if (kind < 0.92) {
      point = contender();
    } else {
      point = anywhere(dimensions, random_);
    }
    if (!problem_.is_self_play) return {point};

    // Opposite points are evenly matched and show slopes best. Other rivals show curvature.
    const double rival_kind = random_.uniform();
    if (rival_kind < 0.12) return {point, best};
    if (rival_kind < 0.3) return {point, at_loss(loss)};
    Point rival = along(dimensions, best, point, -1);
    for (std::size_t i = 0; i < rival.size(); ++i) {
      if (!dimensions[i].is_ordered) rival[i] = choice(i);
    }
    return {point, rival};
  }

 private:
  void pull_in(Point& point) {
    for (std::size_t i = 0; i < point.size(); ++i) {
      const Dimension& dimension = problem_.dimensions[i];
      if (!dimension.is_ordered) continue;
      const double reach = std::max(known_.reach, level_gap(dimension));
      point[i] =
          nearest(dimension, std::clamp(point[i], known_.best[i] - reach, known_.best[i] + reach));
    }
  }

  static constexpr std::size_t rungs = 28;
  static double rung_width(std::size_t rung) {
    return std::exp2((static_cast<double>(rung + 1) - rungs) / 2);
  }

  double strength(const Point& point) const {
    return known_.model.strength(known_.model.mean(), point);
  }

  const Point& contender() { return known_.contenders[random_.below(known_.contenders.size())]; }

  double choice(std::size_t i) {
    return random_.uniform() < 0.7 ? contender()[i] : any_value(problem_.dimensions[i], random_);
  }

  // Moves in every dimension, each as far as costs about `loss`.
  Point at_loss(double loss) {
    Point point = known_.best;
    const double farthest = random_.log_uniform(0.25, 0.8);
    for (std::size_t i = 0; i < point.size(); ++i) {
      const Dimension& dimension = problem_.dimensions[i];
      if (!dimension.is_ordered) {
        point[i] = choice(i);
        continue;
      }
      const auto rung = std::upper_bound(losses_[i].begin(), losses_[i].end() - 1, loss);
      const double width = std::min(rung_width(rung - losses_[i].begin()), farthest);
      const double sign = random_.sign();
      const double step = sign * width * random_.uniform(0.5, 1.1);
      point[i] = nearest(dimension, point[i] + step);
      // A neighbouring level stays in play, even if it seems to cost more than `loss`.
      if (point[i] == known_.best[i] && !dimension.levels.empty() && random_.uniform() < 0.3) {
        point[i] = nearest(dimension, point[i] + std::copysign(level_gap(dimension), step));
      }
    }
    return point;
  }

  const Problem& problem_;
  const Knowledge& known_;
  Random& random_;
  std::vector<std::array<double, rungs>> losses_;  // by dimension: the most within each reach
  double usual_loss_ = 0;
};

}  // namespace

GenerationSize generation_size(const Problem& problem, std::uint64_t spent, std::uint64_t left) {
  left = std::min(left, case_limit - std::min(spent, case_limit));
  std::uint64_t most = std::min<std::uint64_t>(12 + 2 * problem.dimensions.size(), 56);
  if (problem.has_costly_points) most = problem.is_self_play ? 6 : 12;
  const std::uint64_t total = spent + left;
  std::uint64_t cases = std::clamp(spent * 3 / 10, total / 100, total / 14);
  cases = std::max(cases, std::min<std::uint64_t>(problem.is_share ? 8 : 5, most));
  if (cases + cases / 2 > left) cases = left;
  // Shared cases tell nothing unless two trials share them.
  if (cases < (problem.is_self_play ? 1 : 2)) return {};
  if (left < spent / 200) return {};  // Too little to be worth a fit.
  const std::uint64_t each = (cases + most - 1) / most;
  return {cases / each, each};
}

std::vector<Trial> first_trials(const Problem& problem, GenerationSize size, const Point& start,
                                Random& random) {
  std::vector<Trial> trials;
  for (std::size_t i = 0; i < size.trials; ++i) {
    const double reach = i % (problem.is_share ? 2 : 4) != 0 ? 1 : random.log_uniform(0.03, 1);
    Trial trial{along(problem.dimensions, start, anywhere(problem.dimensions, random), reach)};
    if (problem.is_self_play) {
      trial.rival = start;
    } else if (i == 0) {
      trial.point = start;
    }
    trial.cases = size.cases;
    trials.push_back(trial);
  }
  return trials;
}

void spread_some(const Problem& problem, std::vector<Trial>& trials, Random& random) {
  // The first trials are the most informative, and the last ones are checks.
  for (std::size_t i = trials.size() * 2 / 5; i < trials.size() * 7 / 10; ++i) {
    trials[i].point = anywhere(problem.dimensions, random);
  }
}

std::vector<Trial> informative_trials(const Problem& problem, GenerationSize size,
                                      const Knowledge& known, Random& random) {
  Proposals proposals(problem, known, random);
  const auto is_unfit = [&](const Point& point) {
    return known.faults.likely_faults(point) || known.model.basis().remoteness(point) > 4;
  };
  const auto draw = [&] {
    Trial trial = proposals.trial();
    int tries = 30;
    while (--tries > 0 && (is_unfit(trial.point) || (trial.rival && is_unfit(*trial.rival)))) {
      trial = proposals.trial();
    }
    trial.cases = size.cases;
    return trial;
  };
  std::vector<Trial> candidates;
  while (candidates.size() < 4 * size.trials + 60) candidates.push_back(draw());
  // A few trials are not chosen by the model, so that they can prove it wrong.
  const std::size_t checks = (size.trials + 3) / 10;
  std::vector<Trial> trials = known.model.most_informative(
      candidates, size.trials - checks - (problem.is_self_play ? 0 : 1), known.contenders);
  // The best point is in every generation, as the one to compare with.
  if (!problem.is_self_play) trials.push_back({known.best});
  while (trials.size() < size.trials) trials.push_back(proposals.at_any_distance());
  for (Trial& trial : trials) trial.cases = size.cases;
  return trials;
}

}  // namespace tourney::optimiser
