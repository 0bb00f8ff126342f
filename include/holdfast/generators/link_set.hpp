#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// A multiset of links of fixed capacity, with expected O(1) operations (linear probing). If
/// undirected, a link equals its reverse.
class LinkSet {
 public:
  LinkSet(std::size_t capacity, bool directed)
      : slots_(std::bit_ceil(2 * capacity + 2), kEmpty),
        shift_(std::countl_zero(slots_.size() - 1)),
        directed_(directed) {}

  bool contains(Link link) const { return slots_[position(key(link))] != kEmpty; }

  /// Adds the link unless it is there, and says whether it did.
  bool insert_new(Link link) {
    std::uint64_t& slot = slots_[position(key(link))];
    return std::exchange(slot, key(link)) == kEmpty;
  }

  void insert(Link link) {
    std::size_t at = home(key(link));
    while (slots_[at] != kEmpty) at = after(at);
    slots_[at] = key(link);
  }

  /// Removes one copy of a link that is there.
  void erase(Link link) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t hole = position(key(link));
    // Later keys of the run move up, so that no search stops short at the hole.
    for (std::size_t at = after(hole); slots_[at] != kEmpty; at = after(at)) {
      if (((at - home(slots_[at])) & mask) < ((at - hole) & mask)) continue;
      slots_[hole] = slots_[at];
      hole = at;
    }
    slots_[hole] = kEmpty;
  }

 private:
  static constexpr std::uint64_t kEmpty = ~std::uint64_t{0};

  std::uint64_t key(Link link) const {
    const std::uint64_t forward = std::uint64_t{link.tail} << 32 | link.head;
    return directed_ ? forward : std::min(forward, std::rotl(forward, 32));
  }
  std::size_t home(std::uint64_t packed) const {
    const std::uint64_t mixed = packed * 0x9E3779B97F4A7C15U;
    return (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> shift_;
  }
  std::size_t after(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }
  std::size_t position(std::uint64_t packed) const {
    std::size_t at = home(packed);
    while (slots_[at] != kEmpty && slots_[at] != packed) at = after(at);
    return at;
  }

  std::vector<std::uint64_t> slots_;
  int shift_;
  bool directed_;
};

}  // namespace holdfast
