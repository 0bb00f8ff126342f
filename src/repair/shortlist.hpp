#pragma once

#include <vector>

#include "repair/pair_graph.hpp"

namespace holdfast {

/// Up to this many pairs are all scored.
inline constexpr std::uint64_t kMostScoredPairs = 1'000'000;

struct Shortlist {
  std::vector<Link> pairs;
  bool complete = false;
};

/// Absent pairs from the nodes marked in `tails` to those in `heads`: all of them, or where they
/// are too many, at least `least` that are worth scoring.
Shortlist shortlist_pairs(const PairGraph& graph, const std::vector<bool>& tails,
                          const std::vector<bool>& heads, std::uint64_t least);

}  // namespace holdfast
