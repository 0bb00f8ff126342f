// A node or an undirected link may hold two matched arcs that no free end can replace. Then one of
// the two comes back exactly if an alternating path joins the ends that they leave.
#include "holdfast/control/losses.hpp"

#include <array>
#include <initializer_list>

#include "holdfast/control/loose_ends.hpp"

namespace holdfast {
namespace {

class AlternatingPaths {
 public:
  AlternatingPaths(const Network& network, const Matching& matching)
      : sides_{{{{network, Follow::out}, matching.tail_of, std::vector<Node>(network.nodes)},
                {{network, Follow::in}, matching.head_of, std::vector<Node>(network.nodes)}}} {}

  const Adjacency& out() const { return sides_[0].links; }

  /// Searches from both ends in turn, so that a failure costs only twice the smaller side.
  bool join(std::initializer_list<Node> tails, std::initializer_list<Node> heads, LinkId banned) {
    ++search_;
    for (Side& side : sides_) side.queue.clear();
    for (const Node tail : tails) reach(sides_[0], tail);
    for (const Node head : heads) reach(sides_[1], head);
    for (std::size_t turn = 0; turn / 2 < sides_[turn % 2].queue.size(); ++turn) {
      Side& side = sides_[turn % 2];
      for (const auto [other, link] : side.links[side.queue[turn / 2]]) {
        if (link == banned) continue;
        if (sides_[1 - turn % 2].seen[other] == search_) return true;
        reach(side, side.mate_of_other[other]);
      }
    }
    return false;
  }

 private:
  struct Side {
    Adjacency links;
    const std::vector<Node>& mate_of_other;
    std::vector<std::uint32_t> seen;
    std::vector<Node> queue{};
  };

  void reach(Side& side, Node node) const {
    if (node == kNone || side.seen[node] == search_) return;
    side.seen[node] = search_;
    side.queue.push_back(node);
  }

  std::array<Side, 2> sides_;  ///< Tails, then heads.
  std::uint32_t search_ = 0;
};

}  // namespace

std::vector<Node> matching_losses(const Network& network, Target target) {
  const Matching matching = maximum_matching(network);
  AlternatingPaths paths(network, matching);
  std::vector<Node> losses(item_count(network, target));
  if (target == Target::links) {
    const std::vector<LinkClass> classes = classify_links(network);
    for (LinkId link = 0; link < network.link_count(); ++link) {
      if (classes[link] != LinkClass::critical) continue;
      const auto [tail, head] = network.links[link];
      const bool two_arcs = !network.directed && tail != head && matching.head_of[tail] == head &&
                            matching.head_of[head] == tail;
      losses[link] = two_arcs && !paths.join({tail, head}, {tail, head}, link) ? 2 : 1;
    }
    return losses;
  }
  const LooseEnds loose = loose_ends(network, paths.out(), matching);
  for (Node node = 0; node < network.nodes; ++node) {
    losses[node] = (loose.tails[node] ? 0 : 1) + (loose.heads[node] ? 0 : 1);
    if (losses[node] < 2) continue;
    const Node before = matching.tail_of[node];
    const Node after = matching.head_of[node];
    if (before == node || paths.join({before}, {after}, kNone)) losses[node] = 1;
  }
  return losses;
}

}  // namespace holdfast
