#include "formats/name_index.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace holdfast::formats {
namespace {

/// A name this short is its own key. No name holds a zero byte, so a longer one's key ends in one.
constexpr std::size_t kKeyLetters = 8;

}  // namespace

NameIndex::Lookup NameIndex::announce_hashed(std::string_view name) const {
  std::uint64_t key = 0;
  if (name.size() > kKeyLetters) {
    key = std::hash<std::string_view>{}(name) << 8 | 1U << 8;
  } else {
    for (const char letter : name) key = key << 8 | static_cast<unsigned char>(letter);
  }
  __builtin_prefetch(&slots_[home(key)]);
  return {name, key, false};
}

std::size_t NameIndex::home(std::uint64_t key) const {
  const std::uint64_t mixed = key * 0xD6E8FEB86659FD93U;
  return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> std::countl_zero(slots_.size() - 1);
}

std::size_t NameIndex::position(const Lookup& lookup) const {
  for (std::size_t at = home(lookup.key);; at = (at + 1) & (slots_.size() - 1)) {
    const auto [key, node] = slots_[at];
    if (node == kNone) return at;
    if (key == lookup.key && (lookup.name.size() <= kKeyLetters || names_[node] == lookup.name)) {
      return at;
    }
  }
}

Node NameIndex::add(const Lookup& lookup) {
  const Node node = size();
  names_.emplace_back(lookup.name);
  if (lookup.in_array) {
    by_number_.resize(std::max(by_number_.size(), lookup.key + 1), kNone);
    return by_number_[lookup.key] = node;
  }
  slots_[position(lookup)] = {lookup.key, node};
  if (2 * ++slots_taken_ <= slots_.size()) return node;
  for (const Slot old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (old.node == kNone) continue;
    std::size_t at = home(old.key);
    while (slots_[at].node != kNone) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = old;
  }
  return node;
}

}  // namespace holdfast::formats
