// The arithmetic in which a perceptron spends its time, in the widest vectors that the CPU has.
#pragma once

#include <cstddef>
#include <span>

#include "holdfast/learn/matrix.hpp"

namespace holdfast {

/// A matrix seen in place, perhaps transposed.
template <class Real>
struct Strided {
  Real* start;
  std::size_t rows;
  std::size_t columns;
  std::size_t row_step;
  std::size_t column_step;

  Real& operator()(std::size_t row, std::size_t column) const {
    return start[row * row_step + column * column_step];
  }
  Strided transposed() const { return {start, columns, rows, column_step, row_step}; }
};

inline Strided<const float> reading(const FloatMatrix& matrix) {
  return {matrix.values.data(), matrix.rows, matrix.columns, matrix.columns, 1};
}
inline Strided<float> writing(FloatMatrix& matrix) {
  return {matrix.values.data(), matrix.rows, matrix.columns, matrix.columns, 1};
}

/// A transposed `left` costs nothing; a transposed `right` or `product` is copied number by number.
void multiply(Strided<const float> left, Strided<const float> right, Strided<float> product);

void apply_sigmoid(std::span<float> values);

/// One step of Adam on `size` parameters. `rate` includes the correction for the moments' bias.
struct AdamUpdate {
  static constexpr float kMeanMemory = 0.9F;
  static constexpr float kSquareMemory = 0.999F;

  std::size_t size;
  float* parameters;
  const float* gradient;
  float* means;
  float* squares;
  float rate;
  float decay;
};
void apply_adam(const AdamUpdate& update);

}  // namespace holdfast
