// Breadth-first search from 64 sources at once, one bit for each (Then et al. 2014).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topology/block_graph.hpp"

namespace holdfast {

class Levels {
 public:
  static constexpr std::size_t kSources = 64;

  /// A node, and the sources that reach it at this level.
  struct Visit {
    std::uint64_t sources;
    Node node;
  };

  void search(const BlockGraph& graph, std::span<const Node> sources);

  std::size_t count() const { return start_.size() - 1; }
  std::size_t visits() const { return start_.back(); }
  std::span<const Visit> operator[](std::size_t level) const {
    return {visits_.data() + start_[level], visits_.data() + start_[level + 1]};
  }
  /// The sources from which some shortest path takes this arc.
  std::uint64_t served_by(std::uint32_t arc) const { return served_[arc]; }

 private:
  void advance(const BlockGraph& graph);

  std::vector<Visit> visits_;
  std::vector<std::size_t> start_;
  std::vector<std::uint64_t> served_;
  std::vector<std::uint64_t> unseen_;   ///< By node: the sources that have yet to reach it.
  std::vector<std::uint64_t> offered_;  ///< By node: those that have reached an in-neighbour.
};

}  // namespace holdfast
