// Structural drivers of the whole network. Two kernels give the same integers: bit lanes, whose
// cost per removal grows with the network, and one growing matching for each order.
#include <algorithm>
#include <optional>

#include "curve/lanes.hpp"
#include "curve/link_removals.hpp"
#include "holdfast/control/growing_matching.hpp"

namespace holdfast {
namespace {

class GrowingCurve final : public Curve {
 public:
  GrowingCurve(const Network& network, Target target, Steps steps, std::vector<Node> counted)
      : network_(network),
        removals_(network, target, std::move(steps)),
        counted_(std::move(counted)),
        matching_(network) {}

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      const auto curve = values.subspan(index * counted_.size(), counted_.size());
      matching_.trace(network_.links, removals_.links(), removals_.gone(), curve);
      std::ranges::transform(counted_, curve, curve.begin(), drivers_left);
    }
  }

 private:
  const Network& network_;
  LinkRemovals removals_;
  std::vector<Node> counted_;
  GrowingMatching matching_;
};

class Lanes {
 public:
  Lanes(const Network& network, Target target, const Steps& steps, std::vector<Node> counted)
      : network_(network),
        graph_(network),
        lifetime_(item_count(network, target)),
        node_lifetimes_(target == Target::nodes ? network.nodes : 0) {
    std::uint32_t passed = 0;
    for (std::uint32_t turn = 0; turn < lifetime_.size(); ++turn) {
      while (passed < steps.size() && steps[passed] <= turn) ++passed;
      lifetime_[turn] = passed;
    }
    batch_.lifetimes.resize(network.links.size());
    batch_.counted = std::move(counted);
  }

  /// Returns false if that would take more than `effort` for each order.
  bool measure(const Orders& orders, std::span<std::uint32_t> values, std::int64_t effort) {
    for (std::size_t first = 0; first < orders.count(); first += kLaneOrders) {
      batch_.orders = std::min(kLaneOrders, orders.count() - first);
      note_lifetimes(orders, first);
      std::uint32_t* drivers = values.data() + first * batch_.counted.size();
      batch_.budget += effort * std::int64_t{kLaneOrders};
      if (!lane_drivers(graph_, batch_, drivers)) return false;
      batch_.budget /= 2;  // What is saved lets one hard batch pass.
    }
    return true;
  }

 private:
  void note_lifetimes(const Orders& orders, std::size_t first) {
    LaneRow* rows = node_lifetimes_.empty() ? batch_.lifetimes.data() : node_lifetimes_.data();
    for (std::size_t lane = 0; lane < batch_.orders; ++lane) {
      const std::uint32_t* lifetime = lifetime_.data();
#pragma GCC unroll 4
      for (const std::uint32_t item : orders[first + lane]) rows[item].words[lane] = *lifetime++;
    }
    for (LinkId link = 0; !node_lifetimes_.empty() && link < network_.link_count(); ++link) {
      const LaneRow tail = rows[network_.links[link].tail];
      const LaneRow head = rows[network_.links[link].head];
      for (std::size_t lane = 0; lane < kLaneOrders; ++lane) {
        batch_.lifetimes[link].words[lane] = std::min(tail.words[lane], head.words[lane]);
      }
    }
  }

  const Network& network_;
  LaneGraph graph_;
  std::vector<std::uint32_t> lifetime_;  ///< By place in an order.
  std::vector<LaneRow> node_lifetimes_;
  LaneBatch batch_;
};

/// Uses lanes for as long as they prove the cheaper.
class DriversCurve final : public Curve {
 public:
  DriversCurve(const Network& network, Target target, bool nodes_stay, Steps steps, Kernel kernel)
      : network_(network), target_(target), steps_(std::move(steps)), kernel_(kernel) {
    const bool shrinks = target == Target::nodes && !nodes_stay;
    for (const std::uint32_t step : steps_)
      counted_.push_back(network.nodes - (shrinks ? step : 0));
  }

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    const bool forced = kernel_ == Kernel::lanes;
    if (forced || (kernel_ == Kernel::fastest && lanes_may_pay(orders.count()))) {
      const std::int64_t effort = forced ? std::int64_t{1} << 50 : growing_effort();
      if (!lanes_) lanes_.emplace(network_, target_, steps_, counted_);
      if (lanes_->measure(orders, values, effort)) return;
      lanes_.reset();
      kernel_ = Kernel::growing;
    }
    if (!growing_) growing_.emplace(network_, target_, steps_, counted_);
    growing_->measure(orders, values);
  }

 private:
  /// About what one order costs the growing matching, in the lanes' unit: one edge or vertex
  /// worked on for one word of steps. Fitted on ER, BA, trees and the Zoo.
  std::int64_t growing_effort() const {
    const std::int64_t links = network_.link_count();
    const std::int64_t graph = 30 * links + 140 * std::min<std::int64_t>(network_.nodes, links);
    return graph * (network_.directed ? 2 : 3) / 2 + 20 * static_cast<std::int64_t>(steps_.size());
  }

  bool lanes_may_pay(std::size_t orders) const {
    const std::size_t least_effort = steps_.size() * network_.links.size() / 20;
    return orders >= (lanes_ ? 2 : 6) && static_cast<std::int64_t>(least_effort) < growing_effort();
  }

  const Network& network_;
  Target target_;
  Steps steps_;
  Kernel kernel_;
  std::vector<Node> counted_;  ///< The nodes that count at each step.
  std::optional<Lanes> lanes_;
  std::optional<GrowingCurve> growing_;
};

}  // namespace

std::unique_ptr<Curve> drivers_curve(const Network& network, Target target, bool nodes_stay,
                                     Steps steps, Kernel kernel) {
  return std::make_unique<DriversCurve>(network, target, nodes_stay, std::move(steps), kernel);
}

}  // namespace holdfast
