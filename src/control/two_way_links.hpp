#pragma once

#include <vector>

#include "holdfast/control/drivers.hpp"

namespace holdfast {

/// Finds the undirected links that are critical although neither of their arcs is. They join
/// `folded` nodes: those whose tail and head copies lie on alternating cycles with each other.
/// Gives up, and returns false, once its searches have scanned `patience` arcs.
bool mark_critical_two_way_links(const Network& network, const std::vector<bool>& folded,
                                 Matching matching, std::vector<LinkClass>& classes,
                                 std::uint64_t patience);

}  // namespace holdfast
