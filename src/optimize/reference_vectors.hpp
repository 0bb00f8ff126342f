// The reference vectors of RVEA (Cheng, Jin, Olhofer and Sendhoff 2016), for two objectives.
#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "holdfast/optimize/front.hpp"

namespace holdfast {

struct ReferenceVectors {
  /// Where a point stands, seen from the best value of each objective among the points.
  struct Bearing {
    std::size_t vector = 0;  ///< The nearest by angle.
    double angle = 0;        ///< To that vector.
    double penalized_distance = 0;
  };

  /// `count` vectors, evenly spaced along the line from (ranges[0], 0) to (0, ranges[1]).
  static ReferenceVectors spread(std::size_t count, Scores ranges = {1, 1});
  /// As many vectors, stretched to the points' ranges.
  ReferenceVectors adapted_to(std::span<const Scores> points) const;

  /// APD = (1 + 2 progress² angle / gap) distance, where `gap` is the angle from the vector to its
  /// nearest neighbour and `progress` runs from 0 to 1.
  std::vector<Bearing> bearings(std::span<const Scores> points, double progress) const;

  /// All positions: each vector's point of least APD, then the rest as crowded_ranking has them.
  std::vector<std::size_t> ranking(std::span<const Scores> points, double progress) const;

  static auto fields(auto& self) { return std::tie(self.angles); }

  std::vector<double> angles;  ///< From the first axis, rising.
};

}  // namespace holdfast
