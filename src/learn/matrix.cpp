#include "holdfast/learn/matrix.hpp"

#include <cmath>

namespace holdfast {

Matrix Scaler::apply(Matrix data) const {
  for (std::size_t row = 0; row < data.rows; ++row) {
    for (std::size_t column = 0; column < data.columns; ++column) {
      double& value = data(row, column);
      value = deviations[column] > 0 ? (value - means[column]) / deviations[column] : 0;
    }
  }
  return data;
}

Matrix Scaler::undo(Matrix data) const {
  for (std::size_t row = 0; row < data.rows; ++row) {
    for (std::size_t column = 0; column < data.columns; ++column) {
      data(row, column) = data(row, column) * deviations[column] + means[column];
    }
  }
  return data;
}

Scaler fit_scaler(const Matrix& data) {
  Scaler scaler{std::vector<double>(data.columns), std::vector<double>(data.columns)};
  // Welford's update, under which a constant column has a deviation of exactly 0.
  for (std::size_t row = 0; row < data.rows; ++row) {
    for (std::size_t column = 0; column < data.columns; ++column) {
      const double surprise = data(row, column) - scaler.means[column];
      scaler.means[column] += surprise / static_cast<double>(row + 1);
      scaler.deviations[column] += surprise * (data(row, column) - scaler.means[column]);
    }
  }
  for (double& sum : scaler.deviations) sum = std::sqrt(sum / static_cast<double>(data.rows));
  return scaler;
}

}  // namespace holdfast
