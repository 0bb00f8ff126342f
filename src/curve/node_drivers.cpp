#include "curve/link_removals.hpp"
#include "holdfast/control/growing_matching.hpp"

namespace holdfast {
namespace {

class NodeDriversCurve final : public Curve {
 public:
  NodeDriversCurve(const Network& network, bool nodes_stay, Steps steps)
      : network_(network), removals_(network, Target::nodes, steps), matching_(network) {
    for (const std::uint32_t step : steps)
      counted_.push_back(network.nodes - (nodes_stay ? 0 : step));
  }

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      matching_.clear();
      std::size_t left = network_.links.size();
      for (std::size_t step = counted_.size(); step-- > 0;) {
        while (left > removals_.gone()[step])
          matching_.insert(network_.links[removals_.links()[--left]]);
        values[index * counted_.size() + step] = drivers_left(counted_[step], matching_.size());
      }
    }
  }

 private:
  const Network& network_;
  LinkRemovals removals_;
  GrowingMatching matching_;
  std::vector<Node> counted_;  ///< The nodes that count at each step.
};

}  // namespace

std::unique_ptr<Curve> node_drivers_curve(const Network& network, bool nodes_stay, Steps steps) {
  return std::make_unique<NodeDriversCurve>(network, nodes_stay, std::move(steps));
}

}  // namespace holdfast
