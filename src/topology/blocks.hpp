// A network that loses links, and the blocks (biconnected pieces) of its components.
//
// Every shortest path crosses a block between the same two of its nodes, so a block's betweenness
// needs only the block itself and how many nodes hang from each of its own (Puzis et al. 2012).
#pragma once

#include <span>
#include <vector>

#include "holdfast/graph/adjacency.hpp"
#include "holdfast/graph/network.hpp"

namespace holdfast {

class BlockSplitter {
 public:
  struct Block {
    std::uint32_t first = 0;  ///< Where its links start and end among the component's.
    std::uint32_t last = 0;
    Node top = 0;    ///< Its node nearest to where the search began.
    Node below = 0;  ///< How many of the component's nodes do not hang from `top`.
  };

  /// Leaves out self-loops.
  explicit BlockSplitter(const Network& network);

  std::span<const Neighbour> neighbours(Node node) const {
    return {neighbours_.data() + start_[node], end_[node] - start_[node]};
  }
  void remove(LinkId link);

  /// Searches the weak component of `seed` (Hopcroft and Tarjan), which the rest then describe.
  /// In a directed network, where hanging nodes need not be reachable, it is all one block.
  /// Every order depends only on the links that are left, and so does every later rounding.
  void split(Node seed);

  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  std::span<const LinkId> links(const Block& block) const {
    return {links_.data() + block.first, block.last - block.first};
  }
  /// How many nodes enter the block at `node`, itself included.
  Node weight(const Block& block, Node node) const {
    if (network_->directed) return 1;
    return node == block.top ? static_cast<Node>(nodes_.size()) - block.below : hanging_[node];
  }

 private:
  struct Frame {
    Node node;
    LinkId entry;
    std::uint32_t next;       ///< The neighbour to look at next.
    std::uint32_t low;        ///< The earliest node that its subtree links to.
    std::uint32_t open_from;  ///< Where its subtree's links start in `open_`.
  };

  void search(Node seed);
  void enter(Node node, LinkId entry);
  void leave();

  const Network* network_;
  std::vector<Neighbour> neighbours_;
  std::vector<std::uint32_t> start_;
  std::vector<std::uint32_t> end_;

  std::vector<std::uint32_t> position_;  ///< In `nodes_`, or kNone.
  std::vector<Node> hanging_;
  std::vector<Frame> path_;
  std::vector<LinkId> open_;  ///< Seen, but not yet given to a block.
  std::vector<Node> nodes_;
  std::vector<LinkId> links_;
  std::vector<Block> blocks_;
};

}  // namespace holdfast
