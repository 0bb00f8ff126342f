#pragma once

#include <span>

namespace holdfast {

struct SampleMoments {
  double mean;
  double sd;  ///< Of a sample (n - 1), and so kMissing for one value.
};

/// There must be a value. Equal values have exactly that mean, and no spread.
SampleMoments sample_moments(std::span<const double> values);

}  // namespace holdfast
