// What a predictor knows of a pair of nodes. A pair that is linked is described with that link
// hidden, or its distance of 1 would give the label away.
#pragma once

#include <span>

#include "holdfast/learn/matrix.hpp"
#include "repair/pair_graph.hpp"

namespace holdfast {

/// Longer distances count as this, and so does that of nodes with no path between them.
inline constexpr std::uint32_t kFarApart = 10;

/// A row for each pair: both degrees, distance, common neighbours, Jaccard and Adamic-Adar. The
/// degrees are the lower and the higher, or if directed the tail's out and the head's in.
Matrix paper_features(const PairGraph& graph, std::span<const Link> pairs);

/// Those, and then what walks of up to four links say of the pair and of each end.
Matrix walk_features(const PairGraph& graph, std::span<const Link> pairs);

}  // namespace holdfast
