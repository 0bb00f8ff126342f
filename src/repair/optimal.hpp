#pragma once

#include <span>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

struct OptimalLinks {
  std::vector<Link> links;
  bool proven = true;
  Node least_drivers = 1;  ///< If not proven: no choice leaves fewer.
};

/// At most `most` of the candidates, which are absent and distinct: those that leave the fewest
/// drivers, and of such choices the smallest.
OptimalLinks optimal_links(const Network& network, std::span<const Link> candidates,
                           std::size_t most);

}  // namespace holdfast
