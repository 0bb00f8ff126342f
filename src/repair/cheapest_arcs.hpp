#pragma once

#include <span>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

struct CheapestArcs {
  std::vector<std::uint64_t> arcs_to_save;  ///< The fewest arcs that save 0, 1, 2 ... drivers.
  std::vector<Link> links;  ///< The candidates that have an arc in the last of those.
};

/// Saves as many drivers as `budget` arcs of the candidates can. Each arc of an undirected
/// candidate is paid for alone, so there the counts are bounds. Candidates are absent and distinct.
CheapestArcs cheapest_arcs(const Network& network, std::span<const Link> candidates,
                           std::uint64_t budget);

}  // namespace holdfast
