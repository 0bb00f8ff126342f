#include "curve/lane_graph.hpp"

#include <algorithm>
#include <array>

#include "holdfast/graph/adjacency.hpp"

namespace holdfast {
namespace {

/// Node n is vertex n as a tail, and N + n as a head.
struct BipartiteCopy {
  explicit BipartiteCopy(const Network& network) : arcs{2 * network.nodes, false, {}} {
    const auto add = [&](Node tail, Node head, LinkId link) {
      arcs.links.push_back({tail, network.nodes + head});
      link_of.push_back(link);
    };
    for (LinkId link = 0; link < network.link_count(); ++link) {
      const auto [tail, head] = network.links[link];
      add(tail, head, link);
      if (!network.directed && tail != head) add(head, tail, link);
    }
  }

  Network arcs;
  std::vector<LinkId> link_of;
};

/// Cuts off leaves until only the 2-core keeps a degree.
std::vector<LaneGraph::Twig> cut_twigs(const Adjacency& adjacency,
                                       std::vector<std::uint32_t>& degree) {
  std::vector<LaneGraph::Twig> twigs;
  // True leaves go first, so that a star's centre never becomes the child of its last leaf.
  std::vector<Node> leaves;
  for (Node vertex = 0; vertex < adjacency.nodes(); ++vertex) {
    if (degree[vertex] == 1) leaves.push_back(vertex);
  }
  for (std::size_t next = 0; next < leaves.size(); ++next) {
    const Node child = leaves[next];
    if (degree[child] == 0) continue;
    const auto [parent, arc] = *std::ranges::find_if(
        adjacency[child], [&](Neighbour other) { return degree[other.node] > 0; });
    twigs.push_back({arc, parent, child});
    degree[child] = 0;
    if (--degree[parent] == 1) leaves.push_back(parent);
  }
  return twigs;
}

/// In depth-first order, so that one sweep runs along a whole chain.
std::vector<Node> core_in_order(const Adjacency& adjacency, std::vector<std::uint32_t> degree) {
  std::vector<Node> order;
  std::vector<Node> stack;
  for (Node start = 0; start < adjacency.nodes(); ++start) {
    if (degree[start] > 0) stack.push_back(start);
    while (!stack.empty()) {
      const Node vertex = stack.back();
      stack.pop_back();
      if (degree[vertex] == 0) continue;
      degree[vertex] = 0;
      order.push_back(vertex);
      for (const Neighbour other : adjacency[vertex]) stack.push_back(other.node);
    }
  }
  return order;
}

}  // namespace

LaneGraph::LaneGraph(const Network& network) {
  const BipartiteCopy copy(network);
  const Adjacency adjacency(copy.arcs, Follow::both);
  std::vector<std::uint32_t> degree(adjacency.nodes());
  for (Node vertex = 0; vertex < degree.size(); ++vertex) degree[vertex] = adjacency.degree(vertex);
  twigs = cut_twigs(adjacency, degree);

  std::vector<Node> core = core_in_order(adjacency, degree);
  const auto heads = std::ranges::stable_partition(core, [&](Node v) { return v < network.nodes; });
  core_tails = static_cast<std::uint32_t>(core.size() - heads.size());
  std::vector<std::uint32_t> number(adjacency.nodes(), kNone);
  for (const Node vertex : core) number[vertex] = vertices++;
  for (const Twig& twig : twigs) {
    if (number[twig.parent] == kNone) number[twig.parent] = vertices++;
  }
  for (Twig& twig : twigs) {
    twig = {copy.link_of[twig.link], number[twig.parent], std::min(number[twig.child], vertices)};
  }

  std::vector<std::uint32_t> core_arc(copy.link_of.size());
  row_start.push_back(0);
  for (const Node vertex : core) {
    for (const auto [other, arc] : adjacency[vertex]) {
      if (degree[other] == 0) continue;
      if (vertex < network.nodes) {
        core_arc[arc] = static_cast<std::uint32_t>(core_links.size());
        core_links.push_back(copy.link_of[arc]);
      }
      ends.push_back({core_arc[arc], number[other]});
    }
    row_start.push_back(static_cast<std::uint32_t>(ends.size()));
  }
}

}  // namespace holdfast
