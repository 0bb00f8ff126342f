// The experiment of Wei et al.: attack a network, predict which links it lost, add those, and count
// the drivers before and after.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "holdfast/attack/attack.hpp"
#include "holdfast/core/table.hpp"
#include "holdfast/curve/curve.hpp"

namespace holdfast {

enum class RepairMethod : std::uint8_t { none, random, predict, reverse_trained, best };

/// Throws an InputError.
RepairMethod parse_repair_method(std::string_view name);
std::string to_string(RepairMethod method);

struct RepairExperiment {
  std::uint64_t seed = 1;
  Attack attack;
  double fraction = 0.1;  ///< Of all links, that the attack removes.
  Metric metric;
  std::vector<RepairMethod> methods;
  bool shuffle_labels = false;  ///< A control: predictors learn from labels in random order.

  static auto fields(auto& self) {
    return std::tie(self.seed, self.attack, self.fraction, self.metric, self.methods,
                    self.shuffle_labels);
  }
};

struct RepairOutcome {
  double accuracy = kMissing;  ///< On the removed links and as many pairs that never were links.
  double auc = kMissing;
  double added = 0;             ///< Links.
  double drivers_attacked = 0;  ///< n_D.
  double drivers_repaired = 0;

  static auto fields(auto& self) {
    return std::tie(self.accuracy, self.auc, self.added, self.drivers_attacked,
                    self.drivers_repaired);
  }
};

/// Refuses an experiment that cannot be run on this network. O(N + L).
void check_repair(const Network& network, const RepairExperiment& experiment);

/// One realization, along the order that a Sampler draws for it: an outcome for each method. None
/// depends on which other methods are run.
std::vector<RepairOutcome> run_repair(const Network& network, const RepairExperiment& experiment,
                                      std::uint64_t graph, std::uint64_t realization);

/// The chance that a random link (label 1) scores above a random absent pair; a tie counts half.
double area_under_roc(std::span<const double> scores, std::span<const double> labels);

}  // namespace holdfast
