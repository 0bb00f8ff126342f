#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast::formats {

/// Numbers names in the order in which they first come. Reading a large file is bound by this
/// table's cache misses, so a name that is a small number indexes an array, a short name is its own
/// hash key, and a lookup can be announced ahead of time.
class NameIndex {
 public:
  struct Lookup {
    std::string_view name;
    std::uint64_t key = 0;
    bool in_array = false;
  };

  /// The array grows to at most `array_limit` entries.
  explicit NameIndex(std::uint64_t array_limit = 0) : array_limit_(array_limit) {}

  /// Starts to fetch the name's entry from memory.
  Lookup announce(std::string_view name) const {
    bool is_number = !name.empty() && name.size() <= 9 && (name[0] != '0' || name.size() == 1);
    std::uint64_t number = 0;
    for (std::size_t at = 0; is_number && at < name.size(); ++at) {
      const auto digit = static_cast<std::uint64_t>(name[at] - '0');
      is_number = digit <= 9;
      number = 10 * number + digit;
    }
    if (!is_number || number >= array_limit_) return announce_hashed(name);
    if (number < by_number_.size()) __builtin_prefetch(&by_number_[number]);
    return {name, number, true};
  }

  /// kNone if the name is new.
  Node find(const Lookup& lookup) const {
    if (!lookup.in_array) return slots_[position(lookup)].node;
    return lookup.key < by_number_.size() ? by_number_[lookup.key] : kNone;
  }
  Node find(std::string_view name) const { return find(announce(name)); }

  /// Adds the name if it is new.
  Node operator[](const Lookup& lookup) {
    const Node node = find(lookup);
    return node != kNone ? node : add(lookup);
  }
  Node operator[](std::string_view name) { return (*this)[announce(name)]; }

  Node size() const { return static_cast<Node>(names_.size()); }
  const std::vector<std::string>& names() const { return names_; }
  std::vector<std::string> release() && { return std::move(names_); }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Node node = kNone;
  };

  Lookup announce_hashed(std::string_view name) const;
  std::size_t home(std::uint64_t key) const;
  std::size_t position(const Lookup& lookup) const;
  Node add(const Lookup& lookup);

  std::uint64_t array_limit_;
  std::vector<Node> by_number_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t slots_taken_ = 0;
  std::vector<std::string> names_;
};

}  // namespace holdfast::formats
