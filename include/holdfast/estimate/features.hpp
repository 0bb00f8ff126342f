// What a learner is told about a network, or on average about an ensemble's graphs.
#pragma once

#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "holdfast/estimate/closed_form.hpp"

namespace holdfast {

struct NetworkFeatures {
  IntactCounts counts;
  double mean_degree = 0;  ///< Out-degree, if directed.
  double clustering = 0;   ///< This and the diameter ignore direction.
  double diameter = 0;     ///< Of the largest component.
  /// The share of the critical links' ends that have another link in the same direction, which may
  /// take the critical one's place in the matching.
  double backed_ends = 0;

  /// In the order of feature_names.
  std::vector<double> values() const;

  static auto fields(auto& self) {
    return std::tie(self.counts, self.mean_degree, self.clustering, self.diameter,
                    self.backed_ends);
  }
};

/// The thesis's features come first. The rest do not grow with the network's size.
const std::vector<std::string>& feature_names();
inline constexpr std::size_t kThesisFeatures = 6;

NetworkFeatures network_features(const Network& network);
NetworkFeatures mean_features(std::span<const NetworkFeatures> graphs);

}  // namespace holdfast
