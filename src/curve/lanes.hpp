// Many maximum matchings at once, one in each bit of a vector.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "curve/lane_graph.hpp"

namespace holdfast {

inline constexpr std::size_t kLaneOrders = 16;
/// The steps in a word. Its top bit is idle, as a shift by 32 is not portable.
inline constexpr std::uint32_t kBlockSteps = 31;

/// One word for each order of a batch.
struct alignas(64) LaneRow {
  std::array<std::uint32_t, kLaneOrders> words;
};

/// Never shrinks, so that networks of different sizes can share it cheaply.
template <class Item>
void reserve_items(std::vector<Item>& items, std::size_t count) {
  if (items.size() < count) items.resize(count);
}

struct LaneBatch {
  std::vector<LaneRow> lifetimes;  ///< By link: at how many of the stored steps it is still there.
  std::size_t orders = 0;
  std::span<const std::uint32_t> counted;  ///< The nodes that count at each stored step.
  /// How many more vectors of flags may be worked on, times the orders in each.
  std::int64_t budget = 0;

  // Scratch space.
  std::vector<LaneRow> flags;
  std::vector<std::uint32_t> unsettled;
  std::vector<Link> arcs;
  std::vector<std::uint32_t> curves;
};

/// drivers[i * steps + s] becomes the driver count of order i at step s. Gives up, and returns
/// false, if the budget runs out.
bool lane_drivers(const LaneGraph& graph, LaneBatch& batch, std::uint32_t* drivers);

}  // namespace holdfast
