// Ways of summarizing rows of numbers, for the surrogate's inputs.
#pragma once

#include <span>

#include "holdfast/learn/matrix.hpp"

namespace holdfast {

double squared_distance(std::span<const double> first, std::span<const double> second);

/// The first of the rows nearest to `point`.
std::size_t nearest_row(const Matrix& rows, std::span<const double> point);

/// Lloyd's k-means from the given centres. A centre that attracts no point stays where it is.
Matrix k_means(const Matrix& points, Matrix centres);

/// Unit rows: the fewest principal axes that hold `share` of the variance. Meant for data with far
/// fewer rows than columns.
Matrix principal_axes(const Matrix& data, double share);

}  // namespace holdfast
