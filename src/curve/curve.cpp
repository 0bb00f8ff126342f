#include "holdfast/curve/curve.hpp"

#include <algorithm>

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
  if (metric.kind == Metric::Kind::giant && metric.largest_component) {
    refuse("--component largest says where to count drivers; 'giant' is that component's size");
  }
  if (!metric.removed_nodes_stay) return;
  if (target == Target::links) {
    refuse("removed nodes can stay as drivers only under a node attack; add target=nodes");
  }
  if (metric.kind == Metric::Kind::giant) {
    refuse("removed nodes can stay as drivers, but 'giant' counts no drivers");
  }
  if (metric.largest_component) {
    refuse("removed nodes that stay are isolated, so --component largest would never count them");
  }
}

std::uint32_t metric_divisor(const Metric& metric, Target target, Node nodes,
                             std::uint32_t removed) {
  if (metric.largest_component) return kRatioUnit;
  const bool among_survivors =
      target == Target::nodes && metric.kind != Metric::Kind::giant && !metric.removed_nodes_stay;
  return among_survivors ? std::max(Node{1}, nodes - removed) : nodes;
}

std::unique_ptr<Curve> prepare_curve(const Network& network, const Metric& metric, Target target,
                                     std::vector<std::uint32_t> steps) {
  check_metric(metric, target);
  if (metric.kind == Metric::Kind::giant) return giant_curve(network, target, std::move(steps));
  if (metric.kind == Metric::Kind::exact_drivers) {
    return snapshot_curve(network, metric, target, std::move(steps));
  }
  if (metric.largest_component) return component_drivers_curve(network, target, steps);
  return drivers_curve(network, target, metric.removed_nodes_stay, std::move(steps));
}

}  // namespace holdfast
