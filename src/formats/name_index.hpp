#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast::formats {

/// Numbers names in the order in which they first come. Most files name their nodes by small
/// numbers, and those are looked up in an array instead of being hashed.
class NameIndex {
 public:
  /// The array grows to at most `array_limit` entries.
  explicit NameIndex(std::uint64_t array_limit = 0) : array_limit_(array_limit) {}

  /// Adds the name if it is new.
  Node operator[](std::string_view name) {
    Node& node = entry(name);
    if (node == kNone) {
      node = size();
      names_.emplace_back(name);
    }
    return node;
  }

  /// kNone if the name is new.
  Node find(std::string_view name) { return entry(name); }

  Node size() const { return static_cast<Node>(names_.size()); }
  const std::vector<std::string>& names() const { return names_; }
  std::vector<std::string> release() && { return std::move(names_); }

 private:
  struct Slot {
    Node node = kNone;
    std::uint32_t hash = 0;
  };

  Node& entry(std::string_view name) {
    if (name.empty() || name.size() > 9 || (name[0] == '0' && name.size() > 1)) return hashed(name);
    std::uint32_t number = 0;
    for (const char letter : name) {
      const auto digit = static_cast<std::uint32_t>(letter - '0');
      if (digit > 9) return hashed(name);
      number = 10 * number + digit;
    }
    if (number >= by_number_.size()) {
      if (number >= array_limit_) return hashed(name);
      by_number_.resize(number + 1, kNone);
    }
    return by_number_[number];
  }
  Node& hashed(std::string_view name);

  std::uint64_t array_limit_;
  std::vector<Node> by_number_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t slots_taken_ = 0;
  std::vector<std::string> names_;
};

}  // namespace holdfast::formats
