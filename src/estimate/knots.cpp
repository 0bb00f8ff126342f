#include "estimate/knots.hpp"

#include <algorithm>
#include <cmath>

// Boost 1.74 calls isnan without its namespace.
using std::isnan;  // NOLINT(misc-unused-using-decls)
#include <boost/math/interpolators/pchip.hpp>

namespace holdfast {

std::vector<double> knot_fractions(std::size_t count, double mean_degree) {
  const double crowding = std::log(std::max(mean_degree, 1.1));
  std::vector<double> fractions = even_fractions(count);
  for (double& fraction : fractions) {
    fraction = 1 - std::expm1(crowding * (1 - fraction)) / std::expm1(crowding);
  }
  return fractions;
}

DriverCurve spline_through(SampledCurve knots) {
  return boost::math::interpolators::pchip(std::move(knots.fractions), std::move(knots.values));
}

}  // namespace holdfast
