#include "formats/name_index.hpp"

#include <functional>

namespace holdfast::formats {

Node& NameIndex::hashed(std::string_view name) {
  const auto probe = [&](std::uint32_t hash, const auto& matches) -> Slot& {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].node != kNone && !matches(slots_[at])) at = (at + 1) & mask;
    return slots_[at];
  };
  if (2 * slots_taken_ > slots_.size()) {
    slots_taken_ = 0;
    for (const Slot old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.node == kNone) continue;
      probe(old.hash, [](Slot /*other*/) { return false; }) = old;
      ++slots_taken_;
    }
  }
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
  Slot& slot =
      probe(hash, [&](Slot other) { return other.hash == hash && names_[other.node] == name; });
  if (slot.node == kNone) {
    slot.hash = hash;
    ++slots_taken_;
  }
  return slot.node;
}

}  // namespace holdfast::formats
