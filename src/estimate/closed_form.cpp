#include "holdfast/estimate/closed_form.hpp"

#include <algorithm>

#include "holdfast/control/drivers.hpp"

namespace holdfast {

IntactCounts intact_counts(const Network& network) {
  return {static_cast<double>(network.nodes), static_cast<double>(network.link_count()),
          static_cast<double>(std::ranges::count(classify_links(network), LinkClass::critical)),
          static_cast<double>(driver_count(network))};
}

IntactCounts mean_counts(std::span<const IntactCounts> counts) {
  const auto mean = [&](double IntactCounts::*member) {
    double sum = 0;
    for (const IntactCounts& one : counts) sum += one.*member;
    return sum / static_cast<double>(counts.size());
  };
  return {mean(&IntactCounts::nodes), mean(&IntactCounts::links),
          mean(&IntactCounts::critical_links), mean(&IntactCounts::drivers)};
}

DriverCurve sun_curve(const IntactCounts& counts, AttackFamily family) {
  const double bend = counts.critical_fraction();
  const double critical_lost = counts.critical_links * (family == AttackFamily::random ? bend : 1);
  return bent_curve(family, counts.driver_fraction(), bend,
                    (counts.drivers + critical_lost) / counts.nodes);
}

DriverCurve bent_curve(AttackFamily family, double start, double bend, double value) {
  value = bend <= 0 ? start : std::clamp(value, start, 1.0);
  if (bend >= 1) value = 1;
  const double slope = bend > 0 ? (value - start) / bend : 0;
  // Past the bend, t runs from 0 to 1, and the parabola starts with slope `onset` in t. Under
  // `critical` it starts flat, under `random` along the line, and under `out-in` it ends flat.
  double onset = 0;
  if (family == AttackFamily::random) onset = slope * (1 - bend);
  if (family == AttackFamily::out_in) onset = 2 * (1 - value);
  return [=](double fraction) {
    if (fraction <= bend) return start + slope * fraction;
    const double t = (fraction - bend) / (1 - bend);
    return std::min(1.0, value + t * (onset + t * (1 - value - onset)));
  };
}

}  // namespace holdfast
