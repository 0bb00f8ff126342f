// From the integers of a tally to the fractions that people read.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "holdfast/envelope/tally.hpp"

namespace holdfast {

/// What a tally's integers mean.
struct TallyScale {
  std::vector<std::uint32_t> divisors;  ///< For each stored step.
  std::uint32_t node_targets = 0;       ///< N if the attack removes nodes, else 0.
  std::uint64_t realizations = 1;       ///< The weight of a graph on which the attack is certain.
  bool ensemble = false;

  static auto fields(auto& self) {
    return std::tie(self.divisors, self.node_targets, self.realizations, self.ensemble);
  }
};

/// Standard deviations are those of a sample (n - 1), and kMissing where one value cannot tell.
/// Over several graphs, `se` comes from the spread of their means.
struct Spread {
  double mean = 0;
  double sd = 0;
  double se = 0;
  double sd_within = 0;
  double sd_between = 0;
};

struct EnvelopeStep {
  double removed = 0;  ///< The mean over the graphs.
  double fraction = 0;
  Spread spread;
  double min = 0;
  double max = 0;
  std::vector<double> quantiles;
};

struct Envelope {
  std::vector<EnvelopeStep> steps;
  Spread area;
};

/// The tally must hold a realization. `levels` rise; a quantile is the smallest value whose
/// cumulative share reaches its level. Linear in the tally's size.
Envelope summarize(const Tally& tally, const TallyScale& scale,
                   std::span<const double> levels = {});

double mean_area(const GraphTally& graph);
std::vector<double> mean_curve(const GraphTally& graph, const TallyScale& scale);

/// The polyline through (xs, ys) at each of the rising `at`: kMissing past its end, unless it is a
/// single point.
std::vector<double> interpolate_curve(std::span<const double> xs, std::span<const double> ys,
                                      std::span<const double> at);

}  // namespace holdfast
