#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// Union-find by size, with path halving.
class DisjointSets {
 public:
  explicit DisjointSets(Node count) : parent_(count), size_(count) { reset(); }

  void reset() {
    std::iota(parent_.begin(), parent_.end(), Node{0});
    size_.assign(size_.size(), 1);
  }

  Node find(Node node) {
    while (parent_[node] != node) node = parent_[node] = parent_[parent_[node]];
    return node;
  }

  /// Returns the size of the set that now holds both.
  Node unite(Node first, Node second) {
    first = find(first);
    second = find(second);
    if (first == second) return size_[first];
    if (size_[first] < size_[second]) std::swap(first, second);
    parent_[second] = first;
    return size_[first] += size_[second];
  }

 private:
  std::vector<Node> parent_;
  std::vector<Node> size_;
};

/// Components are numbered in the order of their first nodes.
struct Components {
  std::vector<std::uint32_t> of_node;
  std::vector<Node> sizes;

  /// The first of the largest. There must be a node.
  std::uint32_t largest() const;
};

/// Components with directions ignored, in near-linear time.
Components weak_components(const Network& network);

/// The nodes of one component and their links, in their old order and with their names.
Network component_network(const Network& network, const Components& components,
                          std::uint32_t component);

}  // namespace holdfast
