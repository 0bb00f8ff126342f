#include "holdfast/learn/linear.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <numeric>

namespace holdfast {
namespace {

using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::MatrixXd to_eigen(const Matrix& matrix) {
  return RowMajor::Map(matrix.values.data(), static_cast<Eigen::Index>(matrix.rows),
                       static_cast<Eigen::Index>(matrix.columns));
}

Eigen::VectorXd to_eigen(std::span<const double> values) {
  return Eigen::VectorXd::Map(values.data(), std::ssize(values));
}

Eigen::VectorXd solve_with_ridge(Eigen::MatrixXd system, const Eigen::VectorXd& right,
                                 double ridge) {
  // A ridge just above rounding error picks the shortest solution of a singular system.
  system.diagonal().array() += ridge + 1e-11 * system.diagonal().mean();
  return system.ldlt().solve(right);
}

}  // namespace

double LinearModel::operator()(std::span<const double> features) const {
  return std::inner_product(weights.begin(), weights.end(), features.begin(), intercept);
}

LinearModel fit_least_squares(const Matrix& features, std::span<const double> targets,
                              double ridge) {
  Eigen::MatrixXd x = to_eigen(features);
  Eigen::VectorXd y = to_eigen(targets);
  const Eigen::RowVectorXd x_mean = x.colwise().mean();
  const double y_mean = y.mean();
  x.rowwise() -= x_mean;
  y.array() -= y_mean;

  const Eigen::MatrixXd turned = x.transpose();
  Eigen::VectorXd weights;
  if (x.rows() >= x.cols()) {
    weights = solve_with_ridge(turned * x, turned * y, ridge);
  } else {
    weights = turned * solve_with_ridge(x * turned, y, ridge);
  }
  return {{weights.begin(), weights.end()}, y_mean - x_mean.dot(weights)};
}

std::vector<double> solve_symmetric(const Matrix& system, std::span<const double> right) {
  const Eigen::VectorXd solution = solve_with_ridge(to_eigen(system), to_eigen(right), 0);
  return {solution.begin(), solution.end()};
}

}  // namespace holdfast
