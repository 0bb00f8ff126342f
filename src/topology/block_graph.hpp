// One block, renumbered and laid out for the kernels that count its shortest paths.
#pragma once

#include <span>
#include <vector>

#include "holdfast/graph/network.hpp"
#include "holdfast/graph/orders.hpp"

namespace holdfast {

/// Arcs grouped by one of their ends. An arc's number is its position in `other`.
struct ArcLists {
  std::vector<std::uint32_t> start;
  std::vector<Node> other;

  std::span<const Node> operator[](Node node) const {
    return {other.data() + start[node], other.data() + start[node + 1]};
  }
};

/// An arc whose flow is wanted.
struct Probe {
  Node tail;
  Node head;
  std::uint32_t arc;  ///< Among the out-lists.
};

class BlockGraph {
 public:
  BlockGraph(const Network& network, Target target);

  /// Becomes the graph of these links, which must be weakly connected. The caller sets `weights`.
  void assign(std::span<const LinkId> links);

  Node nodes() const { return static_cast<Node>(original.size()); }
  const ArcLists& in() const { return network_->directed ? in_ : out; }

  /// With nodes as the target, a path's first arc does not count. The flows out of a node then add
  /// up to what passes through it.
  bool skips_first_arcs() const { return target_ == Target::nodes; }

  /// The network's number for each node. They are in order of falling degree, which makes the
  /// lengths of loops over neighbours predictable.
  std::vector<Node> original;
  /// The paths from s to t carry weights[s] * weights[t] in all.
  std::vector<Node> weights;
  ArcLists out;
  /// One for each link, in their order: an undirected link carries the same flow both ways.
  /// Through undirected nodes it does not, and each link has two.
  std::vector<Probe> probes;
  /// The nodes with out-arcs. Those close in this list are close in the graph, so that their
  /// searches reach a node at few different levels.
  std::vector<Node> sources;

 private:
  void number_nodes(std::span<const LinkId> links);
  void list_arcs(std::span<const LinkId> links);
  void order_sources();

  const Network* network_;
  Target target_;
  ArcLists in_;
  std::vector<Node> local_;            ///< By the network's node.
  std::vector<std::uint32_t> degree_;  ///< By the network's node; 0 between calls.
  std::vector<Node> queue_;
  std::vector<Node> parent_;
  std::vector<std::uint32_t> count_;
};

}  // namespace holdfast
