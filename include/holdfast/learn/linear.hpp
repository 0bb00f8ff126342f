#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "holdfast/learn/matrix.hpp"

namespace holdfast {

struct LinearModel {
  std::vector<double> weights;
  double intercept = 0;

  double operator()(std::span<const double> features) const;

  static auto fields(auto& self) { return std::tie(self.weights, self.intercept); }
};

/// Minimizes the sum of squared errors plus `ridge` times the squared weights. Of equally good
/// weights it takes the shortest, so features may be collinear or outnumber the rows. Features
/// should be of like size: see Scaler. Costs O(rows * columns * min(rows, columns)).
LinearModel fit_least_squares(const Matrix& features, std::span<const double> targets,
                              double ridge = 0);

/// Solves `system` x = `right` for a symmetric, positive semi-definite system.
std::vector<double> solve_symmetric(const Matrix& system, std::span<const double> right);

}  // namespace holdfast
