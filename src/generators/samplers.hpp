// Each sampler draws one graph without self-loops or repeats, in expected O(N + L) time.
#pragma once

#include <cstdint>

#include "holdfast/graph/network.hpp"
#include "holdfast/random/stream.hpp"

namespace holdfast {

/// How many links a complete graph has.
inline std::uint64_t possible_links(std::uint64_t nodes, bool directed) {
  return nodes * (nodes - 1) / (directed ? 1 : 2);
}

/// G(N, p), by geometric jumps over the absent links (Batagelj and Brandes 2005).
Network sample_by_probability(Node nodes, double probability, bool directed, Stream& random);

/// G(N, L).
Network sample_by_count(Node nodes, LinkId links, bool directed, Stream& random);

/// A complete graph on `per_node` nodes; then each new node points at that many different old ones,
/// drawn in proportion to their total degree.
Network sample_preferential(Node nodes, Node per_node, bool directed, Stream& random);

/// A ring lattice of even `degree`, whose links each get a new far end with the given probability
/// (Watts and Strogatz 1998).
Network sample_small_world(Node nodes, Node degree, double probability, Stream& random);

/// Both ends of each link are drawn with weight (node + 1)^(-1 / (gamma - 1)) (Goh, Kahng and Kim
/// 2001). At most half of the possible links may be asked for.
Network sample_static(Node nodes, LinkId links, double gamma, bool directed, Stream& random);

}  // namespace holdfast
