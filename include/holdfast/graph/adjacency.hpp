#pragma once

#include <span>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

struct Neighbour {
  Node node;
  LinkId link;
};

/// Which links to follow from a node. In an undirected network all three are the same.
enum class Follow : std::uint8_t { out, in, both };

/// Each node's neighbours, in link order; a self-loop is listed once. Built in O(N + L).
class Adjacency {
 public:
  Adjacency(const Network& network, Follow follow);

  std::span<const Neighbour> operator[](Node node) const {
    return {neighbours_.data() + start_[node], degree(node)};
  }
  std::uint32_t degree(Node node) const { return start_[node + 1] - start_[node]; }
  Node nodes() const { return static_cast<Node>(start_.size() - 1); }

 private:
  std::vector<std::uint32_t> start_;
  std::vector<Neighbour> neighbours_;
};

}  // namespace holdfast
