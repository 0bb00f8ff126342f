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

}  // namespace holdfast
