// Structural controllability (Liu, Slotine and Barabási 2011) of a network that does not change.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// A matching of the bipartite copy, in which each node is once a tail and once a head.
struct Matching {
  std::vector<Node> head_of;  ///< For each tail, or kNone.
  std::vector<Node> tail_of;  ///< For each head, or kNone: then the node is a driver.
  Node size = 0;
};

Matching maximum_matching(const Network& network);

/// N_D = max(1, N - size of a maximum matching).
inline Node drivers_left(Node nodes, Node matched) { return nodes > matched ? nodes - matched : 1; }
Node driver_count(const Network& network);

enum class LinkClass : std::uint8_t {
  critical,   ///< Its removal shrinks the maximum matching.
  ordinary,   ///< Some maximum matchings use it.
  redundant,  ///< None does.
};
std::string to_string(LinkClass link_class);

/// Each link's class, by LinkId.
std::vector<LinkClass> classify_links(const Network& network);

}  // namespace holdfast
