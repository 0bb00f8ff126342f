#include "curve/matched_network.hpp"

#include <utility>

#include "holdfast/graph/components.hpp"

namespace holdfast {
namespace {

std::optional<Network> half_copy(const Network& network) {
  if (network.directed) return std::nullopt;
  DisjointSets sets(2 * network.nodes);
  const auto half = [&](Node node, Node side) { return sets.find(2 * node + side); };
  for (const auto [tail, head] : network.links) {
    sets.unite(2 * tail, 2 * head + 1);
    sets.unite(2 * head, 2 * tail + 1);
    if (half(tail, 0) == half(tail, 1)) return std::nullopt;
  }
  Network copy{network.nodes, true, network.links};
  for (auto& [tail, head] : copy.links) {
    if (half(tail, 0) > half(tail, 1)) std::swap(tail, head);
  }
  return copy;
}

}  // namespace

MatchedNetwork::MatchedNetwork(const Network& network)
    : original_(&network), half_(half_copy(network)) {}

}  // namespace holdfast
