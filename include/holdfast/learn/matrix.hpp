#pragma once

#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

namespace holdfast {

/// Row-major. In a data set, a row is an example and a column is a feature.
template <class Real>
struct BasicMatrix {
  BasicMatrix() = default;
  BasicMatrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), values(row_count * column_count) {}
  template <class Other>
  explicit BasicMatrix(const BasicMatrix<Other>& other)
      : rows(other.rows),
        columns(other.columns),
        values(other.values.begin(), other.values.end()) {}

  Real& operator()(std::size_t row, std::size_t column) { return values[row * columns + column]; }
  Real operator()(std::size_t row, std::size_t column) const {
    return values[row * columns + column];
  }
  std::span<Real> operator[](std::size_t row) { return {values.data() + row * columns, columns}; }
  std::span<const Real> operator[](std::size_t row) const {
    return {values.data() + row * columns, columns};
  }

  /// All rows must have the same length.
  void add_row(std::span<const Real> row) {
    columns = row.size();
    values.insert(values.end(), row.begin(), row.end());
    ++rows;
  }

  /// The given rows, in the given order.
  BasicMatrix select(std::span<const std::size_t> wanted) const {
    BasicMatrix part(0, columns);
    part.values.reserve(wanted.size() * columns);
    for (const std::size_t row : wanted) part.add_row((*this)[row]);
    return part;
  }

  bool operator==(const BasicMatrix&) const = default;
  static auto fields(auto& self) { return std::tie(self.rows, self.columns, self.values); }

  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<Real> values;
};

using Matrix = BasicMatrix<double>;
using FloatMatrix = BasicMatrix<float>;

/// Shifts and scales each column to mean 0 and standard deviation 1; a constant one becomes 0.
struct Scaler {
  std::vector<double> means;
  std::vector<double> deviations;

  Matrix apply(Matrix data) const;
  Matrix undo(Matrix data) const;

  static auto fields(auto& self) { return std::tie(self.means, self.deviations); }
};

/// There must be a row.
Scaler fit_scaler(const Matrix& data);

}  // namespace holdfast
