#include "holdfast/estimate/features.hpp"

#include "holdfast/control/drivers.hpp"
#include "holdfast/topology/statistics.hpp"

namespace holdfast {
namespace {

double backed_end_share(const Network& network) {
  const std::vector<LinkClass> classes = classify_links(network);
  const Degrees degree = degrees(network);
  double ends = 0;
  double backed = 0;
  for (LinkId link = 0; link < network.link_count(); ++link) {
    if (classes[link] != LinkClass::critical) continue;
    const auto [tail, head] = network.links[link];
    ends += 2;
    backed += (degree.out[tail] > 1 ? 1 : 0) + (degree.in[head] > 1 ? 1 : 0);
  }
  return ends > 0 ? backed / ends : 0;
}

}  // namespace

std::vector<double> NetworkFeatures::values() const {
  return {counts.nodes,
          counts.links,
          counts.critical_links,
          clustering,
          mean_degree,
          diameter,
          counts.driver_fraction(),
          counts.critical_fraction(),
          counts.critical_links / counts.nodes,
          backed_ends};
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
                                              "critical_per_node",
                                              "backed_ends"};
  return names;
}

NetworkFeatures network_features(const Network& network) {
  const IntactCounts counts = intact_counts(network);
  return {counts, counts.links / counts.nodes * (network.directed ? 1 : 2),
          clustering(network).mean_local, static_cast<double>(diameter(network)),
          backed_end_share(network)};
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
    mean.backed_ends += graph.backed_ends / count;
  }
  mean.counts = mean_counts(counts);
  return mean;
}

}  // namespace holdfast
