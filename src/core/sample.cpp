#include "holdfast/core/sample.hpp"

#include <algorithm>
#include <cmath>

#include "holdfast/core/table.hpp"

namespace holdfast {

SampleMoments sample_moments(std::span<const double> values) {
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    sum += value - values.front();
    squares += (value - values.front()) * (value - values.front());
  }
  const auto count = static_cast<double>(values.size());
  const double deviations = std::max(squares - sum * sum / count, 0.0);
  return {values.front() + sum / count, count > 1 ? std::sqrt(deviations / (count - 1)) : kMissing};
}

}  // namespace holdfast
