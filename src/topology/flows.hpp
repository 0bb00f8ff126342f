// The flow over a block's arcs when every pair of nodes spreads its weight over its shortest paths.
//
// Brandes' method, in this form: paths(v) counts the shortest paths from the source s to v,
// share(v) = weight(s) weight(v) / paths(v) + the shares of v's successors, and the arc from u to
// its successor v carries paths(u) share(v). Nothing is subtracted, so errors stay relative.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "topology/block_graph.hpp"
#include "topology/levels.hpp"

namespace holdfast {

/// Sources handled together. Fixed, so that no sum depends on the width of the CPU's vectors.
inline constexpr std::size_t kFlowLanes = 32;

template <class Real, std::size_t kCount = kFlowLanes>
struct alignas(64) FlowRow {
  std::array<Real, kCount> lanes{};
};

/// The result of a kernel, and memory that it reuses.
struct Flows {
  struct Visit {
    Node node;
    std::uint32_t lanes;
  };
  template <class Real>
  struct Rows {
    std::vector<FlowRow<Real>> paths;
    std::vector<FlowRow<Real>> shares;
    std::vector<FlowRow<Real>> pending;
    std::vector<FlowRow<Real, 64 / sizeof(Real)>> totals;
  };

  std::vector<double> by_probe;
  std::size_t depth = 0;  ///< The most levels of any search in lanes.

  Levels levels;
  std::vector<Visit> visits;
  std::vector<std::size_t> level_start;
  Rows<float> single_rows;
  Rows<double> double_rows;
};

/// In vector lanes. These return false if the path counts outgrow the number type.
bool single_flows(const BlockGraph& graph, Flows& flows);
bool double_flows(const BlockGraph& graph, Flows& flows);

/// One source at a time, with exponents that cannot overflow.
void unbounded_flows(const BlockGraph& graph, Flows& flows);

}  // namespace holdfast
