// Structural drivers of the whole network, by whichever kernel is cheapest.
#include <algorithm>

#include "curve/drivers_kernels.hpp"

namespace holdfast {
namespace {

/// Fewer orders than this do not repay the setting up of lanes.
constexpr std::size_t kLeastOrders = 6;

/// About what one order costs the growing matching, in the lanes' unit. Fitted on ER, BA, trees and
/// the Zoo.
std::int64_t growing_effort(const DriversTask& task) {
  const std::int64_t links = task.network.link_count();
  const std::int64_t graph = 30 * links + 140 * std::min<std::int64_t>(task.network.nodes, links);
  return graph * (task.network.directed ? 2 : 3) / 2 +
         20 * static_cast<std::int64_t>(task.steps.size());
}

class DriversCurve final : public Curve {
 public:
  DriversCurve(DriversTask task, Kernel kernel)
      : task_(std::move(task)),
        forced_(kernel == Kernel::lanes),
        chosen_(kernel == Kernel::growing) {}

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    if (orders.count() == 0) return;
    orders_seen_ += orders.count();
    if (!chosen_ && (forced_ || orders_seen_ >= kLeastOrders)) choose();
    if (lanes_ && lanes_->expected_effort(orders.count()) <= effort()) {
      if (lanes_->measure(orders, values, effort())) return;
      lanes_.reset();
    }
    if (!other_) other_ = growing_curve(task_);
    other_->measure(orders, values);
  }

 private:
  std::int64_t effort() const { return forced_ ? std::int64_t{1} << 50 : growing_effort(task_); }

  /// Lanes are then used for as long as they prove the cheaper.
  void choose() {
    chosen_ = true;
    if (auto split = split_curve(task_, forced_ ? Kernel::lanes : Kernel::fastest)) {
      other_ = std::move(split);
      return;
    }
    const std::size_t least = task_.steps.size() * task_.network.links.size() / kBlockSteps;
    if (static_cast<std::int64_t>(least) <= effort()) lanes_.emplace(task_);
  }

  DriversTask task_;
  bool forced_;
  bool chosen_;
  std::size_t orders_seen_ = 0;
  std::optional<Lanes> lanes_;
  std::unique_ptr<Curve> other_;
};

}  // namespace

std::unique_ptr<Curve> cheapest_curve(DriversTask task, Kernel kernel) {
  return std::make_unique<DriversCurve>(std::move(task), kernel);
}

std::unique_ptr<Curve> drivers_curve(const Network& network, Target target, bool nodes_stay,
                                     Steps steps, Kernel kernel) {
  const bool shrinks = target == Target::nodes && !nodes_stay;
  std::vector<Node> counted(steps.size());
  std::ranges::transform(steps, counted.begin(),
                         [&](std::uint32_t step) { return network.nodes - (shrinks ? step : 0); });
  return cheapest_curve({network, target, std::move(steps), std::move(counted)}, kernel);
}

}  // namespace holdfast
