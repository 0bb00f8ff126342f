#include "holdfast/curve/curve.hpp"

#include "curve/curves.hpp"
#include "holdfast/core/error.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast {
namespace {

std::vector<std::string> metric_names() { return {"drivers", "exact-drivers", "giant"}; }

}  // namespace

Metric::Kind parse_metric(std::string_view name) {
  return static_cast<Metric::Kind>(parse_choice(name, metric_names(), "metric"));
}

std::string to_string(Metric::Kind kind) {
  return metric_names().at(static_cast<std::size_t>(kind));
}

void check_metric(const Metric& metric, Target target) {
  if (metric.kind != Metric::Kind::drivers || metric.largest_component || target != Target::links) {
    refuse("only the drivers of the whole network under link removal can be measured");
  }
}

std::uint32_t metric_divisor(const Metric& /*metric*/, Target /*target*/, Node nodes,
                             std::uint32_t /*removed*/) {
  return nodes;
}

std::unique_ptr<Curve> prepare_curve(const Network& network, const Metric& metric, Target target,
                                     std::vector<std::uint32_t> steps) {
  check_metric(metric, target);
  return link_drivers_curve(network, std::move(steps));
}

}  // namespace holdfast
