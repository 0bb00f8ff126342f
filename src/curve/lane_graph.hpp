// The bipartite copy of a small network, laid out for the sweeps of lanes_simd.cpp.
#pragma once

#include <cstdint>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// Its vertices are renumbered: first the 2-core's tails, then its heads, then the hanging trees'
/// inner vertices. Leaves get no number.
struct LaneGraph {
  struct Twig {
    LinkId link;
    std::uint32_t parent;
    std::uint32_t child;  ///< For a leaf, `vertices`.
  };
  struct End {
    std::uint32_t arc;  ///< A position in `core_links`.
    std::uint32_t far;
  };

  explicit LaneGraph(const Network& network);

  std::uint32_t core_vertices() const { return static_cast<std::uint32_t>(row_start.size() - 1); }

  std::uint32_t core_tails = 0;
  std::uint32_t vertices = 0;
  std::vector<Twig> twigs;  ///< The arcs outside the 2-core, each before the one above it.
  std::vector<LinkId> core_links;
  std::vector<std::uint32_t> row_start;  ///< Each core vertex's share of `ends`.
  std::vector<End> ends;
};

}  // namespace holdfast
