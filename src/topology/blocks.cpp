#include "topology/blocks.hpp"

#include <algorithm>

namespace holdfast {

BlockSplitter::BlockSplitter(const Network& network)
    : network_(&network), position_(network.nodes, kNone), hanging_(network.nodes) {
  const Adjacency adjacency(network, Follow::both);
  for (Node node = 0; node < network.nodes; ++node) {
    start_.push_back(static_cast<std::uint32_t>(neighbours_.size()));
    for (const Neighbour neighbour : adjacency[node]) {
      if (neighbour.node != node) neighbours_.push_back(neighbour);
    }
    end_.push_back(static_cast<std::uint32_t>(neighbours_.size()));
  }
}

void BlockSplitter::remove(LinkId link) {
  const auto [tail, head] = network_->links[link];
  if (tail == head) return;
  for (const Node node : {tail, head}) {
    const auto list = std::span(neighbours_).subspan(start_[node], neighbours(node).size());
    const auto gone = std::ranges::find(list, link, &Neighbour::link);
    std::copy(gone + 1, list.end(), gone);
    --end_[node];
  }
}

void BlockSplitter::split(Node seed) {
  search(seed);
  const Node lowest = std::ranges::min(nodes_);
  if (lowest != seed) search(lowest);
}

void BlockSplitter::search(Node seed) {
  for (const Node node : nodes_) position_[node] = kNone;
  nodes_.clear();
  links_.clear();
  blocks_.clear();

  enter(seed, kNone);
  while (!path_.empty()) {
    Frame& frame = path_.back();
    if (frame.next == end_[frame.node]) {
      leave();
      continue;
    }
    const auto [neighbour, link] = neighbours_[frame.next++];
    if (position_[neighbour] == kNone) {
      enter(neighbour, link);
    } else if (position_[neighbour] < position_[frame.node] && link != frame.entry) {
      frame.low = std::min(frame.low, position_[neighbour]);
      open_.push_back(link);
    }
  }
  if (network_->directed && !blocks_.empty()) blocks_ = {{0, blocks_.back().last, seed, 0}};
}

void BlockSplitter::enter(Node node, LinkId entry) {
  position_[node] = static_cast<std::uint32_t>(nodes_.size());
  hanging_[node] = 1;
  nodes_.push_back(node);
  path_.push_back(
      {node, entry, start_[node], position_[node], static_cast<std::uint32_t>(open_.size())});
  if (entry != kNone) open_.push_back(entry);
}

void BlockSplitter::leave() {
  const Frame child = path_.back();
  path_.pop_back();
  if (path_.empty()) return;
  Frame& parent = path_.back();
  parent.low = std::min(parent.low, child.low);
  if (child.low < position_[parent.node]) return;

  const Node below = static_cast<Node>(nodes_.size()) - position_[child.node];
  const auto first = static_cast<std::uint32_t>(links_.size());
  links_.insert(links_.end(), open_.begin() + child.open_from, open_.end());
  open_.resize(child.open_from);
  blocks_.push_back({first, static_cast<std::uint32_t>(links_.size()), parent.node, below});
  hanging_[parent.node] += below;
}

}  // namespace holdfast
