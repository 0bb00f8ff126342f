// Structural drivers in the largest component. With time running backwards, whatever a link adds to
// the maximum matching belongs to that link's component, so union-find can carry the sums.
#include <algorithm>

#include "curve/link_removals.hpp"
#include "holdfast/control/growing_matching.hpp"
#include "holdfast/graph/components.hpp"

namespace holdfast {
namespace {

class ComponentDriversCurve final : public Curve {
 public:
  ComponentDriversCurve(const Network& network, Target target, Steps steps)
      : network_(network),
        removals_(network, target, std::move(steps)),
        matching_(network),
        sets_(network.nodes),
        parts_(network.nodes) {}

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      const auto gone = removals_.gone();
      clear();
      std::size_t left = removals_.links().size();
      for (std::size_t step = gone.size(); step-- > 0;) {
        while (left > gone[step]) insert(network_.links[removals_.links()[--left]]);
        values[index * gone.size() + step] =
            fixed_ratio(drivers_left(largest_.size, largest_.matched), largest_.size);
      }
    }
  }

 private:
  struct Part {
    Node size = 1;
    Node first_node = kNone;
    Node matched = 0;
  };

  void clear() {
    matching_.clear();
    sets_.reset();
    for (Node node = 0; node < network_.nodes; ++node) parts_[node] = {1, node, 0};
    largest_ = {};
  }

  void insert(Link link) {
    const Node before = matching_.size();
    matching_.insert(link);
    const Node tail_root = sets_.find(link.tail);
    const Node head_root = sets_.find(link.head);
    Part part = parts_[tail_root];
    part.matched += matching_.size() - before;
    if (tail_root != head_root) {
      part.size = sets_.unite(tail_root, head_root);
      part.first_node = std::min(part.first_node, parts_[head_root].first_node);
      part.matched += parts_[head_root].matched;
    }
    parts_[sets_.find(tail_root)] = part;
    if (std::tie(part.size, largest_.first_node) >= std::tie(largest_.size, part.first_node)) {
      largest_ = part;
    }
  }

  const Network& network_;
  LinkRemovals removals_;
  GrowingMatching matching_;
  DisjointSets sets_;
  std::vector<Part> parts_;  ///< By root.
  Part largest_;             ///< Of equals, the one with the first node.
};

}  // namespace

std::unique_ptr<Curve> component_drivers_curve(const Network& network, Target target, Steps steps) {
  return std::make_unique<ComponentDriversCurve>(network, target, std::move(steps));
}

}  // namespace holdfast
