#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "holdfast/generators/link_set.hpp"
#include "holdfast/graph/adjacency.hpp"
#include "holdfast/random/stream.hpp"

namespace holdfast {

/// A network as link prediction sees it: pairs of different nodes, each linked or absent. Pairs are
/// ordered if the network is directed; neighbours ignore direction.
class PairGraph {
 public:
  explicit PairGraph(const Network& network);

  Node nodes() const { return simple_.nodes; }
  bool directed() const { return simple_.directed; }

  /// Without self-loops, repeats or names.
  const Network& simple() const { return simple_; }
  bool linked(Link pair) const { return linked_.contains(pair); }
  std::uint64_t absent_pairs() const;

  std::span<const Node> neighbours(Node node) const {
    return {neighbours_.data() + start_[node], degree(node)};
  }
  /// The neighbours that walks follow: only some of a hub's, which bounds the cost of a pair.
  std::span<const Node> walked(Node node) const {
    return neighbours(node).first(std::min(degree(node), 256U));
  }
  std::uint32_t degree(Node node) const { return start_[node + 1] - start_[node]; }
  std::uint32_t out_degree(Node node) const { return out_degrees_[node]; }
  std::uint32_t in_degree(Node node) const { return in_degrees_[node]; }

  /// The pairs, each listed under its end with more neighbours, so that work there is done once.
  Adjacency by_hub(std::span<const Link> pairs) const;

  /// Different absent pairs, uniformly; all of them if there are fewer than `count`.
  std::vector<Link> sample_absent(std::uint64_t count, Stream& random) const;

 private:
  Network simple_;
  LinkSet linked_;
  std::vector<std::uint32_t> start_;
  std::vector<Node> neighbours_;
  std::vector<std::uint32_t> out_degrees_;
  std::vector<std::uint32_t> in_degrees_;
};

}  // namespace holdfast
