// The kernels behind drivers_curve. All give the same integers.
#pragma once

#include <memory>
#include <optional>

#include "curve/lanes.hpp"
#include "curve/link_removals.hpp"

namespace holdfast {

/// `counted` is how many nodes count at each step.
struct DriversTask {
  const Network& network;
  Target target;
  Steps steps;
  std::vector<Node> counted;
};

/// One growing matching for each order. Suits any network.
std::unique_ptr<Curve> growing_curve(const DriversTask& task);

/// Bit lanes, whose cost per removal grows with the number of steps.
class Lanes {
 public:
  explicit Lanes(const DriversTask& task);

  /// Returns false if that would take more than `effort` for each order. Its unit is one edge or
  /// vertex worked on for one word of steps.
  bool measure(const Orders& orders, std::span<std::uint32_t> values, std::int64_t effort);

 private:
  void note_lifetimes(const Orders& orders, std::size_t first);

  const Network& network_;
  LaneGraph graph_;
  std::vector<std::uint32_t> lifetime_;  ///< By place in an order.
  std::vector<LaneRow> node_lifetimes_;
  LaneBatch batch_;
};

/// Solves groups of components apart, each in a time of its own with few steps. Returns nothing
/// unless the components are many and small.
std::unique_ptr<Curve> split_curve(const DriversTask& task, Kernel kernel_of_parts);

}  // namespace holdfast
