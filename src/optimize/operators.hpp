// The paper's ways of making networks from networks, where they need no objective.
#pragma once

#include <vector>

#include "optimize/design.hpp"

namespace holdfast {

/// Networks along the way from the least assortativity that greedy swaps reach to the greatest.
std::vector<std::vector<Link>> assortativity_ladder(const RewiringProblem& problem, Stream& random);

/// Zhou and Liu's crossover (2014). At each node, with probability `chance`, the two designs trade
/// one neighbour that only the first has for one that only the second has.
void cross_over(Design& first, Design& second, double chance, Stream& random);

}  // namespace holdfast
