#pragma once

#include "holdfast/estimate/driver_curve.hpp"

namespace holdfast {

/// The cavity equations, solved on the network's own links, for `random` or `critical`. Exact at
/// both ends and at l_c, and nearly so in between unless short cycles abound. A sweep costs O(L).
DriverCurve message_passing_curve(const Network& network, AttackFamily family);

}  // namespace holdfast
