#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// Each node's distinct neighbours other than itself, with directions ignored. Built in O(N + L).
class SimpleGraph {
 public:
  explicit SimpleGraph(const Network& network);

  std::span<const Node> operator[](Node node) const {
    return {neighbours_.data() + start_[node], degree(node)};
  }
  std::uint32_t degree(Node node) const { return start_[node + 1] - start_[node]; }
  Node nodes() const { return static_cast<Node>(start_.size() - 1); }
  std::size_t arcs() const { return neighbours_.size(); }

 private:
  std::vector<std::uint32_t> start_{0};
  std::vector<Node> neighbours_;
};

}  // namespace holdfast
