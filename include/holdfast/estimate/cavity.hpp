// Random link removal in an infinite random graph with given degrees (Liu, Slotine and Barabási
// 2011). Where their equations have several solutions, that with the most drivers is taken.
#pragma once

#include <span>

#include "holdfast/estimate/driver_curve.hpp"

namespace holdfast {

/// For Poisson degrees: Eq. 2.17 of Dhiman's thesis. In a directed graph, `mean_degree` is the mean
/// out-degree.
DriverCurve liu_curve(double mean_degree);

/// For the pooled in- and out-degrees of these graphs.
DriverCurve cavity_curve(std::span<const Network> graphs);

}  // namespace holdfast
