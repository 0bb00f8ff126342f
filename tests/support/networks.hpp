// Networks of known shape, and seeded random ones, for tests.
#pragma once

#include <cstdlib>
#include <filesystem>

#include "holdfast/graph/network.hpp"
#include "holdfast/random/stream.hpp"

namespace holdfast::test {

inline Network path(Node nodes, bool directed = true) {
  Network network{nodes, directed, {}};
  for (Node node = 1; node < nodes; ++node) network.links.push_back({node - 1, node});
  return network;
}

inline Network ring(Node nodes, bool directed = true) {
  Network network = path(nodes, directed);
  network.links.push_back({nodes - 1, 0});
  return network;
}

/// Node 0 points at all the others.
inline Network star(Node nodes, bool directed = true) {
  Network network{nodes, directed, {}};
  for (Node node = 1; node < nodes; ++node) network.links.push_back({0, node});
  return network;
}

inline Network complete(Node nodes, bool directed = true) {
  Network network{nodes, directed, {}};
  for (Node tail = 0; tail < nodes; ++tail) {
    for (Node head = directed ? 0 : tail; head < nodes; ++head) {
      if (tail != head) network.links.push_back({tail, head});
    }
  }
  return network;
}

/// Independent ends, so self-loops, parallel links and isolated nodes all occur.
inline Network scattered(Node nodes, LinkId links, bool directed, Stream& random) {
  Network network{nodes, directed, {}};
  while (network.links.size() < links) {
    network.links.push_back({random.below(nodes), random.below(nodes)});
  }
  return network;
}

/// The public networks. Tests that need them skip themselves if the folder is missing.
inline std::filesystem::path data_folder() {
  const char* folder = std::getenv("HOLDFAST_DATA");
  return folder != nullptr ? folder : "../shared/data";
}

}  // namespace holdfast::test
