#pragma once

#include <cstdint>
#include <tuple>

#include "holdfast/graph/network.hpp"
#include "holdfast/optimize/objective.hpp"

namespace holdfast {

/// A network, what to improve in it, and the rules beside that of keeping every degree.
struct RewiringProblem {
  Network original;
  Objectives objectives;
  LinkId most_changed = 0;  ///< How many links may be ones that the original lacks.
  bool keep_connected = false;

  bool limits_changes() const { return most_changed < original.link_count(); }

  static auto fields(auto& self) {
    return std::tie(self.original, self.objectives, self.most_changed, self.keep_connected);
  }
};

/// `changed_share` is from 0 to 1. Throws an InputError if the rules allow no swap.
RewiringProblem make_rewiring_problem(Network network, Objectives objectives, double changed_share,
                                      bool may_disconnect);

}  // namespace holdfast
