#include "holdfast/estimate/features.hpp"

#include "holdfast/topology/statistics.hpp"

namespace holdfast {

std::vector<double> NetworkFeatures::values() const {
  return {counts.nodes,
          counts.links,
          counts.critical_links,
          clustering,
          mean_degree,
          diameter,
          counts.driver_fraction(),
          counts.critical_fraction(),
          counts.critical_links / counts.nodes};
}

const std::vector<std::string>& feature_names() {
  static const std::vector<std::string> names{"nodes",
                                              "links",
                                              "critical_links",
                                              "clustering",
                                              "mean_degree",
                                              "diameter",
                                              "drivers_per_node",
                                              "critical_per_link",
                                              "critical_per_node"};
  return names;
}

NetworkFeatures network_features(const Network& network) {
  const IntactCounts counts = intact_counts(network);
  return {counts, counts.links / counts.nodes * (network.directed ? 1 : 2),
          clustering(network).mean_local, static_cast<double>(diameter(network))};
}

NetworkFeatures mean_features(std::span<const NetworkFeatures> graphs) {
  const auto count = static_cast<double>(graphs.size());
  std::vector<IntactCounts> counts;
  NetworkFeatures mean;
  for (const NetworkFeatures& graph : graphs) {
    counts.push_back(graph.counts);
    mean.mean_degree += graph.mean_degree / count;
    mean.clustering += graph.clustering / count;
    mean.diameter += graph.diameter / count;
  }
  mean.counts = mean_counts(counts);
  return mean;
}

}  // namespace holdfast
