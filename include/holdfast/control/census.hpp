#pragma once

#include <cstdint>
#include <optional>

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// The drivers and the size of each class of links, from one matching.
struct Census {
  Node drivers = 0;
  LinkId redundant_links = 0;
  std::optional<LinkId> critical_links{};  ///< The others are ordinary.
};

/// Linear time after the matching, but for one test of undirected links. If its searches scan more
/// than `patience` arcs, the number of critical links stays unknown.
Census take_census(const Network& network, std::uint64_t patience = UINT64_MAX);

}  // namespace holdfast
