#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace holdfast {

using Node = std::uint32_t;    ///< From 0, in the order in which the input names them.
using LinkId = std::uint32_t;  ///< A position in Network::links.

/// No node, or no link.
inline constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

/// Larger networks are refused.
inline constexpr std::uint64_t kMaxNodes = 100'000'000;
inline constexpr std::uint64_t kMaxLinks = 1'000'000'000;

struct Link {
  Node tail = 0;
  Node head = 0;

  auto operator<=>(const Link&) const = default;
  static auto fields(auto& self) { return std::tie(self.tail, self.head); }
};

/// Self-loops and parallel links may occur. An undirected link is listed once and stands for two
/// arcs (one, if it is a self-loop).
struct Network {
  Node nodes = 0;
  bool directed = true;
  std::vector<Link> links;           ///< In file order.
  std::vector<std::string> names{};  ///< One for each node, or empty if they are just numbered.

  LinkId link_count() const { return static_cast<LinkId>(links.size()); }
  std::string name(Node node) const { return names.empty() ? std::to_string(node) : names[node]; }

  bool operator==(const Network&) const = default;
  static auto fields(auto& self) {
    return std::tie(self.nodes, self.directed, self.links, self.names);
  }
};

/// The network without its names, and with more links after its own.
inline Network with_links(const Network& network, std::span<const Link> more) {
  Network larger{network.nodes, network.directed, network.links};
  larger.links.insert(larger.links.end(), more.begin(), more.end());
  return larger;
}

}  // namespace holdfast
