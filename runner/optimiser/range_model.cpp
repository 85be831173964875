#include "optimiser/range_model.hpp"

#include <Eigen/Core>

#include "optimiser/cholesky.hpp"
#include "optimiser/variances.hpp"

namespace tourney::optimiser {
namespace {

constexpr int range_passes = 10;
constexpr std::size_t most_dimensions_with_products = 20;

// The widest gap between two results that can be compared.
double widest_gap(const Problem& problem, const std::vector<Block>& blocks) {
  double widest = 0;
  for (const Block& block : blocks) {
    std::vector<double> values;
    if (problem.is_self_play) values.push_back(0);
    for (const Result& result : block) {
      const double half_game = 0.25 / static_cast<double>(result.trial.cases);
      values.push_back(problem.is_share
                           ? std::log((result.value + half_game) / (1 - result.value + half_game))
                           : result.value);
    }
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    widest = std::max(widest, *high - *low);
  }
  return widest;
}

// Calls `add(group, variance, value)` for each term. Terms of a group share a prior variance. Each
// dimension has a parabola, and a random walk for any other shape. Each pair has a product.
template <typename Add>
void visit_terms(const Dimensions& dimensions, const Point& centre, const Point& point, Add add) {
  const std::size_t count = dimensions.size();
  const std::size_t pieces = std::clamp<std::size_t>(160 / count, 4, 40);
  const auto length = static_cast<double>(pieces);
  Point moved(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Dimension& dimension = dimensions[i];
    if (!dimension.is_ordered) {
      moved[i] = point[i] == centre[i] ? 0 : 0.5;
      for (const double level : dimension.levels)
        add(2 * i, 0.2, (point[i] == level ? 1 : 0) - (centre[i] == level ? 1 : 0));
      continue;
    }
    moved[i] = point[i] - centre[i];
    add(2 * i, 1, moved[i]);
    add(2 * i, 4, square(moved[i]));
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      const auto rise = [&](double value) {
        return std::clamp(value * length - static_cast<double>(piece), 0.0, 1.0);
      };
      add(2 * i + 1, 0.02 / length, rise(point[i]) - rise(centre[i]));
    }
  }
  if (count > most_dimensions_with_products) return;
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b)
      add(2 * count, 1 / static_cast<double>(count), moved[a] * moved[b]);
  }
}

}  // namespace

struct RangeModel::Fit {
  using Matrix = Eigen::MatrixXd;
  using Vector = Eigen::VectorXd;
  using Index = Eigen::Index;
  // The first sources of Noise: this model has only one kind of misfit.
  using Sources = std::array<double, near_misfit + 1>;

  const Problem& problem;
  Point centre;
  double seen = 0;                  // the widest gap between results
  double limit = 0;                 // of any gain
  std::vector<std::size_t> groups;  // by term
  std::vector<double> variances;    // by term, before its group's factor
  std::vector<double> factors;      // by group
  Sources usual_noise{};
  Sources noise{};
  Vector weights;
  Matrix root;  // The weights' covariance is its transpose times itself.

  Index terms() const { return static_cast<Index>(groups.size()); }

  Vector terms_at(const Point& point) const {
    Vector values(terms());
    Index next = 0;
    visit_terms(problem.dimensions, centre, point,
                [&](std::size_t, double, double value) { values[next++] = value; });
    return values;
  }

  void set_priors() {
    const double scale = problem.is_share ? 2 : seen;
    const double variance = square(scale) / static_cast<double>(centre.size());
    visit_terms(problem.dimensions, centre, centre, [&](std::size_t group, double share, double) {
      groups.push_back(group);
      variances.push_back(share * variance);
    });
    factors.assign(2 * centre.size() + 1, 1);
    usual_noise = {problem.is_share ? 0.5 : 1e-3 * square(scale), 1e-5 * square(scale), 0.01};
    noise = usual_noise;
    weights.setZero(terms());
  }

  // The trials as columns of terms, with their results. `read` makes the noise of each 1.
  struct Data {
    Matrix columns;
    Vector readings;
    std::vector<Sources> parts;     // each source's share of a trial's noise, at level 1
    std::vector<double> leverages;  // of the block's own level
  };

  Data read(const std::vector<Block>& blocks, const Matrix& points, const Matrix& rivals) const {
    const Vector own = points.transpose() * weights;
    const Vector other = rivals.transpose() * weights;
    Data data{points - rivals, Vector(points.cols())};
    Index first = 0;
    for (const Block& block : blocks) {
      const auto size = static_cast<Index>(block.size());
      const bool has_offset = problem.is_share && !problem.is_self_play;
      const double offset =
          has_offset ? share_offset(block, {own.data() + first, block.size()}) : 0;
      Vector precisions(size);
      Vector mean_column = Vector::Zero(terms());
      double mean_reading = 0;
      for (Index i = 0; i < size; ++i) {
        const Index at = first + i;
        const Reading reading =
            problem.is_share
                ? read_share(block[i], offset + own[at] - other[at])
                : Reading{block[i].value, 1 / static_cast<double>(block[i].trial.cases)};
        const double weakness = square(own[at]) + square(other[at]);
        precisions[i] = 1 / (noise[luck] * reading.luck + noise[roughness] +
                             noise[near_misfit] * weakness + block[i].known_variance);
        data.parts.push_back(
            {reading.luck * precisions[i], precisions[i], weakness * precisions[i]});
        data.readings[at] = reading.strength;
        mean_column += precisions[i] * data.columns.col(at);
        mean_reading += precisions[i] * reading.strength;
      }
      // Shared cases may add anything to the whole block, so only differences within it count.
      const double shared = problem.is_self_play ? 0 : 1 / precisions.sum();
      for (Index i = 0; i < size; ++i) {
        const Index at = first + i;
        const double scale = std::sqrt(precisions[i]);
        data.columns.col(at) = scale * (data.columns.col(at) - shared * mean_column);
        data.readings[at] = scale * (data.readings[at] - shared * mean_reading);
        data.leverages.push_back(shared * precisions[i]);
      }
      first += size;
    }
    return data;
  }

  void solve(const Data& data) {
    Matrix precision = Matrix::Zero(terms(), terms());
    precision.selfadjointView<Eigen::Lower>().rankUpdate(data.columns);
    for (Index i = 0; i < terms(); ++i) precision(i, i) += 1 / (variances[i] * factors[groups[i]]);
    root = inverse_factor(std::move(precision));
    weights = root.transpose() * Vector(root * Vector(data.columns * data.readings));
  }

  void update_variances(const Data& data) {
    std::vector<Evidence> of_group(factors.size());
    for (Index i = 0; i < terms(); ++i) {
      of_group[groups[i]].squares += square(weights[i]) / variances[i];
      of_group[groups[i]].freedom +=
          1 - root.col(i).squaredNorm() / (variances[i] * factors[groups[i]]);
    }
    for (std::size_t i = 0; i < factors.size(); ++i) factors[i] = of_group[i].variance(1, 1);

    const Vector fitted = data.columns.transpose() * weights;
    const Matrix leverage = root.triangularView<Eigen::Lower>() * data.columns;
    for (std::size_t source = 0; source < noise.size(); ++source) {
      Evidence evidence;
      for (Index i = 0; i < fitted.size(); ++i) {
        const double share = noise[source] * data.parts[i][source];
        evidence.squares += noise[source] * share * square(data.readings[i] - fitted[i]);
        evidence.freedom += share * (1 - data.leverages[i] - leverage.col(i).squaredNorm());
      }
      noise[source] =
          evidence.variance(usual_noise[source], source == luck && problem.is_share ? 20 : 0.3);
    }
    // Beyond this, a wrong gain could explain its own residuals away.
    noise[near_misfit] = std::min(noise[near_misfit], 0.1);
  }

  void fit(const std::vector<Block>& blocks) {
    Index count = 0;
    for (const Block& block : blocks) count += static_cast<Index>(block.size());
    Matrix points(terms(), count);
    Matrix rivals(terms(), count);
    Index next = 0;
    for (const Block& block : blocks) {
      for (const Result& result : block) {
        points.col(next) = terms_at(result.trial.point);
        rivals.col(next++) = terms_at(result.trial.rival.value_or(centre));
      }
    }
    for (int pass = 1; pass <= range_passes; ++pass) {
      const Data data = read(blocks, points, rivals);
      solve(data);
      if (pass < range_passes) update_variances(data);
    }
    // No one generation need hold both the weakest trial and the strongest.
    const Vector strengths = points.transpose() * weights;
    limit = std::clamp(strengths.maxCoeff() - strengths.minCoeff(), seen,
                       (problem.is_share ? 1 : 2) * seen);
  }
};

RangeModel::RangeModel(const Problem& problem, const std::vector<Block>& blocks, Point centre)
    : fit_(new Fit{problem, std::move(centre), widest_gap(problem, blocks)}) {
  if (fit_->seen == 0) return;
  fit_->set_priors();
  fit_->fit(blocks);
}

RangeModel::~RangeModel() = default;

Estimate RangeModel::gain(const Point& point) const {
  const Fit& fit = *fit_;
  if (fit.seen == 0 || point == fit.centre) return {};
  const Eigen::VectorXd terms = fit.terms_at(point);
  const double fitted = terms.dot(fit.weights);
  const double mean = std::clamp(fitted, -fit.limit, fit.limit);
  double distance = 0;
  for (std::size_t i = 0; i < point.size(); ++i) distance += std::abs(point[i] - fit.centre[i]);
  // Misfit does not average out as luck does, and even exact results are fitted only roughly.
  const double variance = Eigen::VectorXd(fit.root * terms).squaredNorm() +
                          0.25 * fit.noise[near_misfit] * square(mean) + square(fitted - mean) +
                          square(0.004 * fit.seen) * distance;
  return {mean, std::min(std::sqrt(variance), fit.limit)};
}

}  // namespace tourney::optimiser
