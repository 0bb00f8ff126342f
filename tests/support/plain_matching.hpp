// The plain reference that the matching kernels are tested against.
#pragma once

#include <algorithm>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast::test {

/// Kuhn's method, from nothing. For small networks: it recurses.
inline Node plain_matching_size(const Network& network) {
  std::vector<std::vector<Node>> heads(network.nodes);
  for (const auto [tail, head] : network.links) {
    heads[tail].push_back(head);
    if (!network.directed) heads[head].push_back(tail);
  }
  std::vector<Node> tail_of(network.nodes, kNone);
  std::vector<Node> seen_by(network.nodes, kNone);
  const auto augment = [&](const auto& self, Node tail, Node search) -> bool {
    for (const Node head : heads[tail]) {
      if (seen_by[head] == search) continue;
      seen_by[head] = search;
      if (tail_of[head] != kNone && !self(self, tail_of[head], search)) continue;
      tail_of[head] = tail;
      return true;
    }
    return false;
  };
  Node size = 0;
  for (Node tail = 0; tail < network.nodes; ++tail) size += augment(augment, tail, tail) ? 1 : 0;
  return size;
}

inline Node plain_drivers(const Network& network) {
  return std::max<Node>(1, network.nodes - plain_matching_size(network));
}

}  // namespace holdfast::test
