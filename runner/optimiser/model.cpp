#include "optimiser/model.hpp"

#include <Eigen/Core>
#include <tuple>

#include "optimiser/cholesky.hpp"
#include "optimiser/variances.hpp"

namespace tourney::optimiser {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Eigen::Index;

// What a pass of the fit needs to know about a block.
struct BlockNoise {
  std::array<Matrix, noise_sources> sources;  // each one's covariance at level 1
  Matrix whitener;                            // makes the noise independent, with variance 1
  Vector readings;
};

}  // namespace

struct Model::Fit {
  const Problem& problem;
  Basis basis;
  Priors priors{problem};
  NoiseLevels noise{problem};
  Weights weights;
  // Lower triangular. The weights' covariance is its transpose times itself.
  Matrix root;
  double usual_loss = 1;    // of the recent trials
  double centre_logit = 0;  // against the opponents

  Index terms() const { return static_cast<Index>(basis.terms().size()); }
  Eigen::Map<const Vector> weight_vector() const { return {weights.data(), terms()}; }

  Vector terms_at(const Point& point) const {
    Vector values(terms());
    basis.evaluate(point, {values.data(), basis.terms().size()});
    return values;
  }

  // A column for each point.
  Matrix terms_from(const Point& base, const std::vector<Point>& points) const {
    const Vector at_base = terms_at(base);
    Matrix columns(terms(), static_cast<Index>(points.size()));
    for (Index i = 0; i < columns.cols(); ++i) columns.col(i) = terms_at(points[i]) - at_base;
    return columns;
  }

  Matrix times_root(const Matrix& columns) const {
    return root.triangularView<Eigen::Lower>() * columns;
  }

  // Trials as columns of terms, and their expected strengths. Both are relative to the centre.
  struct Columns {
    Matrix points;
    Matrix rivals;
    Vector point_strengths;
    Vector rival_strengths;
  };

  Columns columns_of(const std::vector<Trial>& trials) const {
    std::vector<Point> points;
    std::vector<Point> rivals;
    for (const Trial& trial : trials) {
      points.push_back(trial.point);
      if (trial.rival) rivals.push_back(*trial.rival);
    }
    Columns columns{terms_from(basis.frame().centre, points),
                    terms_from(basis.frame().centre, rivals)};
    if (rivals.empty()) columns.rivals.setZero(terms(), columns.points.cols());
    return columns;
  }

  void predict(Columns& columns) const {
    columns.point_strengths = columns.points.transpose() * weight_vector();
    columns.rival_strengths = columns.rivals.transpose() * weight_vector();
  }

  // How unlike the centre a point is, in units of strength.
  double departure(const Point& point, double strength) const {
    return std::lerp(std::abs(strength), usual_loss * basis.remoteness(point), 0.5);
  }
  double departure(const std::optional<Point>& point, double strength) const {
    return point ? departure(*point, strength) : 0;
  }

  // The variance that each independent source gives to a trial, at level 1.
  std::array<double, case_scale> own_noise(double luck_variance, double point_departure,
                                           double rival_departure) const {
    const double one = square(point_departure);
    const double other = square(rival_departure);
    return {luck_variance, square(usual_loss), one + other,
            (square(one) + square(other)) / square(usual_loss)};
  }

  double own_variance(double luck_variance, double point_departure, double rival_departure) const {
    const auto parts = own_noise(luck_variance, point_departure, rival_departure);
    double sum = 0;
    for (std::size_t source = 0; source < parts.size(); ++source) {
      sum += noise[source] * parts[source];
    }
    return sum;
  }

  // Each ordered dimension's distance from the centre, scaled to its effect. A column for a result.
  Matrix offsets_of(const Block& block) const {
    const Frame& frame = basis.frame();
    Matrix offsets(static_cast<Index>(frame.centre.size()), static_cast<Index>(block.size()));
    for (Index i = 0; i < offsets.rows(); ++i) {
      const double scale = problem.dimensions[i].is_ordered ? frame.effect[i] / frame.width[i] : 0;
      for (Index j = 0; j < offsets.cols(); ++j) {
        offsets(i, j) = scale * (block[j].trial.point[i] - frame.centre[i]);
      }
    }
    return offsets;
  }

  BlockNoise noise_of(const Block& block, const Vector& strengths, const Vector& rivals) {
    const Index size = strengths.size();
    const auto cases = static_cast<double>(block.front().trial.cases);
    if (problem.is_share && !problem.is_self_play)
      centre_logit = share_offset(block, {strengths.data(), block.size()});
    BlockNoise made{.readings = Vector(size)};
    made.sources.fill(Matrix::Zero(size, size));
    for (Index i = 0; i < size; ++i) {
      const Reading reading = problem.is_share
                                  ? read_share(block[i], centre_logit + strengths[i] - rivals[i])
                                  : Reading{block[i].value, 1 / cases};
      made.readings[i] = reading.strength;
      const auto parts = own_noise(reading.luck, departure(block[i].trial.point, strengths[i]),
                                   departure(block[i].trial.rival, rivals[i]));
      for (std::size_t source = 0; source < parts.size(); ++source) {
        made.sources[source](i, i) = parts[source];
      }
    }
    if (!problem.is_self_play) {
      const Matrix offsets = offsets_of(block);
      const Matrix losses = strengths.transpose();
      made.sources[case_scale] = losses.transpose() * losses / cases;
      made.sources[case_slope] = offsets.transpose() * offsets / cases;
    }
    Matrix covariance = Matrix::Zero(size, size);
    for (std::size_t source = 0; source < noise_sources; ++source) {
      covariance += noise[source] * made.sources[source];
    }
    for (Index i = 0; i < size; ++i) covariance(i, i) += block[i].known_variance;
    made.whitener = inverse_factor(covariance);
    if (!problem.is_self_play) {
      // The cases may add anything to the whole block, so only differences within it count.
      const Vector shared = made.whitener.rowwise().sum().normalized();
      const Vector part = made.whitener.transpose() * shared;
      for (Index i = 0; i < size; ++i) made.whitener.col(i) -= part[i] * shared;
    }
    return made;
  }

  // Sets the weights from the prior and from whitened results, and gives each term's evidence.
  std::vector<Evidence> solve(const Matrix& columns, const Vector& readings) {
    Vector prior_mean(terms());
    Vector prior_precision(terms());
    for (Index i = 0; i < terms(); ++i) {
      prior_mean[i] = priors.mean(basis.terms()[i]);
      prior_precision[i] = 1 / priors.variance(basis.terms()[i]);
    }
    Matrix precision = prior_precision.asDiagonal();
    if (columns.cols() > 0) precision.selfadjointView<Eigen::Lower>().rankUpdate(columns);
    root = inverse_factor(precision);
    const Vector surprise = readings - columns.transpose() * prior_mean;
    const Vector shift = root.transpose() * Vector(root * Vector(columns * surprise));
    weights.resize(basis.terms().size());
    std::vector<Evidence> evidence;
    for (Index i = 0; i < terms(); ++i) {
      weights[i] = prior_mean[i] + shift[i];
      evidence.push_back({square(shift[i]), 1 - root.col(i).squaredNorm() * prior_precision[i]});
    }
    return evidence;
  }

  void update_noise(const std::vector<BlockNoise>& blocks, const Matrix& columns,
                    const Vector& readings, double cases) {
    const Vector residuals = readings - columns.transpose() * weight_vector();
    const Matrix leverage = times_root(columns);
    std::array<Evidence, noise_sources> evidence{};
    Index first = 0;
    for (const BlockNoise& block : blocks) {
      const Index size = block.readings.size();
      const Matrix own = leverage.middleCols(first, size);
      const Matrix unexplained = Matrix::Identity(size, size) - Matrix(own.transpose() * own);
      const Matrix freedom = block.whitener.transpose() * Matrix(unexplained * block.whitener);
      const Vector pull = block.whitener.transpose() * Vector(residuals.segment(first, size));
      for (std::size_t source = 0; source < noise_sources; ++source) {
        const Matrix& shape = block.sources[source];
        evidence[source].squares += square(noise[source]) * std::abs(pull.dot(shape * pull));
        evidence[source].freedom += noise[source] * freedom.cwiseProduct(shape).sum();
      }
      first += size;
    }
    noise.update(evidence, usual_loss, cases);
  }

  void pass(const std::vector<Block>& blocks, const Columns& trials) {
    Matrix columns = trials.points - trials.rivals;
    Vector readings(columns.cols());
    std::vector<BlockNoise> noises;
    Index first = 0;
    for (const Block& block : blocks) {
      const auto size = static_cast<Index>(block.size());
      noises.push_back(noise_of(block, trials.point_strengths.segment(first, size),
                                trials.rival_strengths.segment(first, size)));
      const Matrix& whitener = noises.back().whitener;
      columns.middleCols(first, size) =
          Matrix(Matrix(columns.middleCols(first, size)) * whitener.transpose());
      readings.segment(first, size) = Vector(whitener * noises.back().readings);
      first += size;
    }
    const std::vector<Evidence> evidence = solve(columns, readings);
    priors.update(basis.terms(), evidence);
    update_noise(noises, columns, readings, static_cast<double>(blocks.back().front().trial.cases));
  }
};

Model::Model(const Problem& problem, Frame frame)
    : fit_(new Fit{problem, Basis(problem.dimensions, std::move(frame))}) {
  fit_->solve(Matrix(fit_->terms(), 0), Vector());
}

Model::~Model() = default;

void Model::fit(const std::vector<Block>& blocks, Frame frame) {
  std::vector<Trial> trials;
  for (const Block& block : blocks) {
    for (const Result& result : block) trials.push_back(result.trial);
  }
  if (trials.empty()) return;
  // The first pass takes its expectations from the last fit.
  const double at_centre = strength(mean(), frame.centre);
  Vector points(static_cast<Index>(trials.size()));
  Vector rivals = Vector::Zero(points.size());
  for (Index i = 0; i < points.size(); ++i) {
    points[i] = strength(mean(), trials[i].point) - at_centre;
    if (trials[i].rival) rivals[i] = strength(mean(), *trials[i].rival) - at_centre;
  }
  fit_->usual_loss = frame.total_effect();
  fit_->basis = Basis(fit_->problem.dimensions, std::move(frame));
  Fit::Columns columns = fit_->columns_of(trials);
  columns.point_strengths = points;
  columns.rival_strengths = rivals;
  const int passes = blocks.size() <= 3 ? 6 : 2;
  for (int pass = 1; pass <= passes; ++pass) {
    fit_->pass(blocks, columns);
    fit_->predict(columns);
  }
}

const Basis& Model::basis() const { return fit_->basis; }

const Weights& Model::mean() const { return fit_->weights; }

Weights Model::draw(Random& random) const {
  Vector normals(fit_->terms());
  for (double& normal : normals) normal = random.normal();
  const Vector drawn = fit_->weight_vector() + Vector(fit_->root.transpose() * normals);
  return {drawn.begin(), drawn.end()};
}

double Model::strength(const Weights& weights, const Point& point) const {
  return fit_->terms_at(point).dot(Eigen::Map<const Vector>(weights.data(), fit_->terms()));
}

std::vector<Estimate> Model::gains(const std::vector<Point>& points, const Point& base) const {
  const Matrix columns = fit_->terms_from(base, points);
  const Matrix errors = fit_->times_root(columns);
  std::vector<Estimate> estimates;
  for (Index i = 0; i < columns.cols(); ++i) {
    estimates.push_back({columns.col(i).dot(fit_->weight_vector()), errors.col(i).norm()});
  }
  return estimates;
}

double Model::misfit(const Point& point) const {
  const double gain = strength(mean(), point) - strength(mean(), frame().centre);
  const double departure = fit_->departure(point, gain);
  return std::sqrt(fit_->own_variance(0, departure, 0) - fit_->own_variance(0, 0, 0));
}

std::vector<Trial> Model::most_informative(const std::vector<Trial>& candidates, std::size_t count,
                                           const std::vector<Point>& targets) const {
  const Problem& problem = fit_->problem;
  Fit::Columns columns = fit_->columns_of(candidates);
  fit_->predict(columns);
  const Matrix errors = fit_->times_root(columns.points - columns.rivals);
  Matrix target_errors = fit_->times_root(fit_->terms_from(frame().centre, targets));
  // A few very uncertain targets must not draw all the trials.
  for (Index i = 0; i < target_errors.cols(); ++i) {
    target_errors.col(i) /= std::pow(target_errors.col(i).norm() + 1e-12, 0.8);
  }
  // Covariances of the candidates' results with each other, and with the targets.
  Matrix among = errors.transpose() * errors;
  Matrix with_targets = target_errors.transpose() * errors;
  Vector noise(among.cols());
  for (Index i = 0; i < noise.size(); ++i) {
    const double strength = columns.point_strengths[i];
    const double rival = columns.rival_strengths[i];
    const double logit = std::abs(fit_->centre_logit + strength - rival);
    const double of_case = problem.is_share ? logit_variance(logit + std::sqrt(among(i, i))) : 1;
    noise[i] = fit_->own_variance(of_case / static_cast<double>(candidates[i].cases),
                                  fit_->departure(candidates[i].point, strength),
                                  fit_->departure(candidates[i].rival, rival));
  }
  // Shared cases add an unknown amount to every result.
  if (!problem.is_self_play) among.array() += 10 * noise.minCoeff();

  std::vector<Trial> chosen;
  Vector variance = among.diagonal() + noise;
  std::vector<bool> is_chosen(candidates.size());
  while (chosen.size() < std::min(count, candidates.size())) {
    Index best = 0;
    double most = -1;
    for (Index i = 0; i < noise.size(); ++i) {
      const double gain = with_targets.col(i).squaredNorm() / std::max(variance[i], noise[i]);
      if (!is_chosen[i] && gain > most) std::tie(best, most) = std::pair(i, gain);
    }
    chosen.push_back(candidates[best]);
    is_chosen[best] = true;
    // What is still unknown once its result is in.
    const Vector shared = among.col(best);
    const Vector told = with_targets.col(best);
    const double total = std::max(variance[best], noise[best]);
    for (Index i = 0; i < noise.size(); ++i) {
      among.col(i) -= shared[i] / total * shared;
      with_targets.col(i) -= shared[i] / total * told;
      variance[i] = among(i, i) + noise[i];
    }
  }
  return chosen;
}

}  // namespace tourney::optimiser
