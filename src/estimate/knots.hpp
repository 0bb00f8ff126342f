// A curve that is costly to evaluate is solved at a few knots and interpolated.
#pragma once

#include <vector>

#include "holdfast/estimate/driver_curve.hpp"

namespace holdfast {

/// `count` fractions from 0 to 1. They crowd towards 1 as the mean degree grows, because a dense
/// network gives way only when a few links per node are left.
std::vector<double> knot_fractions(std::size_t count, double mean_degree);

/// A cubic spline that is monotone wherever the knots are. There must be at least four.
DriverCurve spline_through(SampledCurve knots);

}  // namespace holdfast
