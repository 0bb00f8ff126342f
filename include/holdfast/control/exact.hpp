// Exact controllability (Yuan, Zhao, Di, Wang and Lai 2013) of a network whose links all weigh 1.
#pragma once

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// The most nodes in one weak component. Memory is 4 n² bytes for n nodes, twice that if directed.
inline constexpr Node kMaxExactNodes = 20'000;

/// Refuses a network with a component above kMaxExactNodes.
void check_exact_size(const Network& network);

/// N_D: the largest geometric multiplicity of an eigenvalue of the 0/1 adjacency matrix, and at
/// least 1. Parallel links count once. O(n (l + k n)) for a component of n nodes and l links, in
/// which the second most repeated eigenvalue occurs k times.
///
/// The arithmetic is modulo a 31-bit prime, so there is no tolerance. The count can be too high,
/// if that prime happens to make two eigenvalues equal: about once in 10⁹ networks.
Node exact_driver_count(const Network& network);

/// A rough forecast of exact_driver_count's time on one core.
double exact_driver_seconds(double nodes, double links);

}  // namespace holdfast
