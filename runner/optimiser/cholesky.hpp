// The one matrix decomposition that the models need.
#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace tourney::optimiser {

// The inverse of the lower Cholesky factor. Reads only the lower triangle of `matrix`.
inline Eigen::MatrixXd inverse_factor(Eigen::MatrixXd matrix) {
  // Added to the diagonal in proportion, so that rounding never breaks the factor.
  constexpr double jitter = 1e-11;
  matrix.diagonal() *= 1 + jitter;
  Eigen::MatrixXd inverse = Eigen::MatrixXd::Identity(matrix.rows(), matrix.rows());
  Eigen::LLT<Eigen::MatrixXd>(matrix).matrixL().solveInPlace(inverse);
  return inverse;
}

}  // namespace tourney::optimiser
