#include <algorithm>

#include "curve/drivers_kernels.hpp"
#include "holdfast/control/growing_matching.hpp"
#include "holdfast/graph/components.hpp"

namespace holdfast {
namespace {

/// The bipartite copy of an undirected network without odd cycles is that network twice over. This
/// returns one of the two, as a directed network with its links in the same order.
std::optional<Network> half_copy(const Network& network) {
  if (network.directed) return std::nullopt;
  DisjointSets sets(2 * network.nodes);
  const auto half = [&](Node node, Node side) { return sets.find(2 * node + side); };
  for (const auto [tail, head] : network.links) {
    sets.unite(2 * tail, 2 * head + 1);
    sets.unite(2 * head, 2 * tail + 1);
    if (half(tail, 0) == half(tail, 1)) return std::nullopt;
  }
  Network copy{network.nodes, true, network.links};
  for (auto& [tail, head] : copy.links) {
    if (half(tail, 0) > half(tail, 1)) std::swap(tail, head);
  }
  return copy;
}

class GrowingCurve final : public Curve {
 public:
  explicit GrowingCurve(const DriversTask& task)
      : half_(half_copy(task.network)),
        network_(half_ ? *half_ : task.network),
        removals_(network_, task.target, task.steps),
        counted_(task.counted),
        matching_(network_) {}

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    const Node copies = half_ ? 2 : 1;
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      const auto curve = values.subspan(index * counted_.size(), counted_.size());
      matching_.trace(network_.links, removals_.links(), removals_.gone(), curve);
      std::ranges::transform(counted_, curve, curve.begin(), [&](Node nodes, Node size) {
        return drivers_left(nodes, copies * size);
      });
    }
  }

 private:
  std::optional<Network> half_;
  const Network& network_;
  LinkRemovals removals_;
  std::vector<Node> counted_;
  GrowingMatching matching_;
};

}  // namespace

std::unique_ptr<Curve> growing_curve(const DriversTask& task) {
  return std::make_unique<GrowingCurve>(task);
}

}  // namespace holdfast
