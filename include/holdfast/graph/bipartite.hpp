#pragma once

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// The links as an undirected network, with tails and heads kept apart. For a directed one that is
/// its bipartite copy, where node n is n as a tail and N + n as a head; an undirected one is its
/// own.
inline Network split_ends(const Network& network) {
  const Node first_head = network.directed ? network.nodes : 0;
  Network graph{network.nodes + first_head, false, network.links};
  for (Link& link : graph.links) link.head += first_head;
  return graph;
}

}  // namespace holdfast
