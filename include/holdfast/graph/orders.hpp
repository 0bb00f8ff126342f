#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

/// What an attack removes.
enum class Target : std::uint8_t { links, nodes };

inline std::uint32_t item_count(const Network& network, Target target) {
  return target == Target::links ? network.link_count() : network.nodes;
}

/// A batch of removal orders. Each is a permutation of all the links or nodes, first removed first;
/// those that an attack never removes stand last.
class Orders {
 public:
  Orders(std::size_t count, std::uint32_t length)
      : count_(count), length_(length), items_(count * length) {}

  std::size_t count() const { return count_; }
  std::uint32_t length() const { return length_; }
  void resize(std::size_t count) {
    count_ = count;
    items_.resize(count * length_);
  }

  std::span<std::uint32_t> operator[](std::size_t order) {
    return {items_.data() + order * length_, length_};
  }
  std::span<const std::uint32_t> operator[](std::size_t order) const {
    return {items_.data() + order * length_, length_};
  }

 private:
  std::size_t count_;
  std::uint32_t length_;
  std::vector<std::uint32_t> items_;
};

}  // namespace holdfast
