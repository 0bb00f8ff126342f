#include "holdfast/estimate/message_passing.hpp"

#include <algorithm>
#include <cmath>

#include "estimate/knots.hpp"
#include "estimate/messages.hpp"
#include "holdfast/control/drivers.hpp"

namespace holdfast {
namespace {

/// Removing each of M links with probability p blurs the number removed. To second order, that adds
/// p (1 - p) g''(p) / (2 (M - 1)) to the curve g of an attack, which removes a fixed number.
std::vector<double> for_fixed_numbers(const std::vector<double>& p, const std::vector<double>& g,
                                      std::size_t links) {
  std::vector<double> sharp = g;
  for (std::size_t i = 1; links > 1 && i + 1 < g.size(); ++i) {
    const double left = (g[i] - g[i - 1]) / (p[i] - p[i - 1]);
    const double right = (g[i + 1] - g[i]) / (p[i + 1] - p[i]);
    const double half_curvature = (right - left) / (p[i + 1] - p[i - 1]);
    sharp[i] -= p[i] * (1 - p[i]) * half_curvature / static_cast<double>(links - 1);
    sharp[i] = std::clamp(sharp[i], sharp[i - 1], g.back());
  }
  return sharp;
}

/// n_D as a function of the share of `thinned` that is removed. It must have a link.
DriverCurve thinning_curve(const Network& lasting, std::span<const Link> thinned) {
  const double nodes = lasting.nodes;
  const double arcs = static_cast<double>(thinned.size()) * (lasting.directed ? 1 : 2);
  SampledCurve knots{knot_fractions(kMessageLanes + 2, arcs / nodes), {}};
  knots.values = for_fixed_numbers(
      knots.fractions, expected_deficiency(lasting, thinned, knots.fractions), thinned.size());

  // N_D is the deficiency, but 1 while a perfect matching is left. The chance of that is taken as
  // if nodes went unmatched independently, and scaled to be exact at both ends.
  const auto all_matched = [&](double deficiency) {
    return std::pow(1 - deficiency / nodes, nodes);
  };
  const bool ever_perfect = knots.values.front() == 0;
  const double at_end = all_matched(knots.values.back());
  for (double& value : knots.values) {
    if (ever_perfect) value += at_end == 1 ? 1 : (all_matched(value) - at_end) / (1 - at_end);
    value /= nodes;
  }
  return spline_through(std::move(knots));
}

}  // namespace

DriverCurve message_passing_curve(const Network& network, AttackFamily family) {
  if (network.links.empty()) return [](double /*fraction*/) { return 1.0; };
  const Network empty{network.nodes, network.directed, {}};
  Network others = empty;
  std::vector<Link> critical;
  if (family == AttackFamily::critical) {
    const std::vector<LinkClass> classes = classify_links(network);
    for (LinkId link = 0; link < network.link_count(); ++link) {
      (classes[link] == LinkClass::critical ? critical : others.links)
          .push_back(network.links[link]);
    }
  }
  if (critical.empty() || others.links.empty()) return thinning_curve(empty, network.links);
  return [bend = static_cast<double>(critical.size()) / network.link_count(),
          first = thinning_curve(others, critical),
          second = thinning_curve(empty, others.links)](double fraction) {
    return fraction < bend ? first(fraction / bend) : second((fraction - bend) / (1 - bend));
  };
}

}  // namespace holdfast
