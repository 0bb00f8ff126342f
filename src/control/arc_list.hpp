#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "control/cover.hpp"

namespace holdfast {

/// The rows of several vertices end to end, each neighbour with a label that names its row. One
/// loop over them has one branch miss instead of one for each row, and its cache misses overlap.
struct ArcList {
  std::vector<Vertex> neighbours;
  std::vector<std::uint32_t> labels;

  /// Appends a row to the first `size` entries, and returns the new size.
  std::size_t add(std::size_t size, const Vertex* row, std::uint32_t degree, std::uint32_t label) {
    if (size + degree + kRowSlack > labels.size()) [[unlikely]] {
      neighbours.resize(2 * (size + degree + kRowSlack));
      labels.resize(neighbours.size());
    }
    Vertex* const to = neighbours.data() + size;
    std::uint32_t* const tags = labels.data() + size;
    std::uint32_t slot = 0;
    do {
      std::memcpy(to + slot, row + slot, kRowSlack * sizeof(Vertex));
      std::fill_n(tags + slot, kRowSlack, label);
    } while ((slot += kRowSlack) < degree);
    return size + degree;
  }
};

}  // namespace holdfast
