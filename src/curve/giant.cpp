// The size of the largest weak component, by union-find with time running backwards (Newman and
// Ziff 2000). Every node holds its set's label and a merge relabels the smaller set, so a find is
// one load, and the loads of successive links do not wait for each other.
#include <algorithm>

#include "curve/link_removals.hpp"

namespace holdfast {
namespace {

class GiantCurve final : public Curve {
 public:
  GiantCurve(const Network& network, Target target, Steps steps)
      : network_(network),
        removals_(network, target, std::move(steps)),
        labels_(network.nodes),
        sets_(network.nodes),
        giants_(network.links.size() + 1) {}

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      const auto gone = removals_.gone();
      const std::uint32_t whole_until = grow(removals_.links());
      const auto curve = values.subspan(index * gone.size(), gone.size());
      std::ranges::transform(gone, curve.begin(), [&](std::uint32_t links) {
        return giants_[std::max(links, whole_until)];
      });
      std::ranges::fill(curve.last(removals_.empty_steps()), 0);
    }
  }

 private:
  struct Member {
    Node next;  ///< The members of a set form a ring.
    Node size;  ///< Of the set that this node labels.
  };

  /// Fills giants_, by links gone, down to where the giant is whole. Returns that number of links.
  std::uint32_t grow(std::span<const LinkId> order) {
    Node* labels = labels_.data();
    Member* sets = sets_.data();
    for (Node node = 0, nodes = network_.nodes; node < nodes; ++node) {
      labels[node] = node;
      sets[node] = {node, 1};
    }
    const Link* links = network_.links.data();
    Node* giants = giants_.data();
    const Node whole = whole_;
    Node giant = std::min(network_.nodes, Node{1});
    auto gone = static_cast<std::uint32_t>(order.size());
    for (; gone > 0 && giant < whole; --gone) {
      giants[gone] = giant;
      const Node first = labels[links[order[gone - 1]].tail];
      const Node second = labels[links[order[gone - 1]].head];
      if (first == second) continue;
      // By a mask, since a branch here would be a coin toss.
      const Node swap = (first ^ second) & (0U - (sets[first].size < sets[second].size));
      const Node large = first ^ swap;
      const Node small = second ^ swap;
      Node member = small;
      do {
        labels[member] = large;
        member = sets[member].next;
      } while (member != small);
      std::swap(sets[small].next, sets[large].next);
      giant = std::max(giant, sets[large].size += sets[small].size);
    }
    giants[gone] = whole_ = giant;
    return gone;
  }

  const Network& network_;
  LinkRemovals removals_;
  Node whole_ = kNone;  ///< The intact network's giant, once an order has shown it.
  std::vector<Node> labels_;
  std::vector<Member> sets_;
  std::vector<Node> giants_;
};

}  // namespace

std::unique_ptr<Curve> giant_curve(const Network& network, Target target, Steps steps) {
  return std::make_unique<GiantCurve>(network, target, std::move(steps));
}

}  // namespace holdfast
