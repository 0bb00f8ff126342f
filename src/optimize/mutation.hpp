#pragma once

#include <vector>

#include "holdfast/optimize/study.hpp"
#include "optimize/design.hpp"
#include "optimize/surrogate.hpp"

namespace holdfast {

struct MutationAim {
  int assortativity;      ///< 1 to raise it, -1 to lower it.
  std::size_t objective;  ///< The one whose surrogate is climbed.
};

/// The paper's Algorithm 4: random swaps; then swaps guided by assortativity on representatives;
/// then swaps guided by the surrogate on the surest of those that were chosen twice. Without a
/// surrogate, the representatives are random and the last stage is left out.
void mutate(std::vector<Design>& offspring, const Surrogate* surrogate, MutationAim aim,
            const EvolutionSettings& settings, Stream& random);

}  // namespace holdfast
