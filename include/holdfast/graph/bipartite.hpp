#pragma once

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// The undirected network in which node n of a directed one is n as a tail, and N + n as a head.
inline Network bipartite_copy(const Network& network) {
  Network copy{2 * network.nodes, false, network.links};
  for (Link& link : copy.links) link.head += network.nodes;
  return copy;
}

}  // namespace holdfast
