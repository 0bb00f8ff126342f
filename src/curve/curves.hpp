// The kernels behind prepare_curve, each in a file of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "holdfast/curve/curve.hpp"

namespace holdfast {

using Steps = std::vector<std::uint32_t>;

/// Structural drivers under link removal.
std::unique_ptr<Curve> link_drivers_curve(const Network& network, Steps steps);

/// Structural drivers under node removal.
std::unique_ptr<Curve> node_drivers_curve(const Network& network, bool nodes_stay, Steps steps);

/// The share of structural drivers in the largest component.
std::unique_ptr<Curve> component_drivers_curve(const Network& network, Target target, Steps steps);

std::unique_ptr<Curve> giant_curve(const Network& network, Target target, Steps steps);

/// Either kind of drivers, counted afresh at each step.
std::unique_ptr<Curve> snapshot_curve(const Network& network, const Metric& metric, Target target,
                                      Steps steps);

/// The unit of a ratio whose divisor differs between realizations. It is decimal, so that a tenth
/// prints as one.
inline constexpr std::uint32_t kRatioUnit = 1'000'000'000;

inline std::uint32_t fixed_ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<std::uint32_t>((part * kRatioUnit + whole / 2) / whole);
}

}  // namespace holdfast
