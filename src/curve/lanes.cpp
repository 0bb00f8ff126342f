#include <algorithm>

#include "curve/drivers_kernels.hpp"

namespace holdfast {

Lanes::Lanes(const DriversTask& task)
    : network_(task.network),
      graph_(task.network),
      lifetime_(item_count(network_, task.target)),
      node_lifetimes_(task.target == Target::nodes ? network_.nodes : 0) {
  std::uint32_t passed = 0;
  for (std::uint32_t turn = 0; turn < lifetime_.size(); ++turn) {
    while (passed < task.steps.size() && task.steps[passed] <= turn) ++passed;
    lifetime_[turn] = passed;
  }
  batch_.counted = task.counted;
}

bool Lanes::measure(const Orders& orders, std::span<std::uint32_t> values, std::int64_t effort) {
  const std::size_t blocks = (batch_.counted.size() + kBlockSteps - 1) / kBlockSteps;
  const std::size_t least =
      blocks * (graph_.twigs.size() + graph_.vertices + 3 * graph_.core.size());
  if (static_cast<std::int64_t>(least) > effort) return false;
  batch_.lifetimes.resize(network_.links.size());
  for (std::size_t first = 0; first < orders.count(); first += kLaneOrders) {
    batch_.orders = std::min(kLaneOrders, orders.count() - first);
    note_lifetimes(orders, first);
    batch_.budget += effort * std::int64_t{kLaneOrders};
    if (!lane_drivers(graph_, batch_, &values[first * batch_.counted.size()])) return false;
    batch_.budget /= 2;  // What is saved lets one hard batch pass.
  }
  return true;
}

void Lanes::note_lifetimes(const Orders& orders, std::size_t first) {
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

}  // namespace holdfast
