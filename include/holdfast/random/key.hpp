#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>

namespace holdfast {

/// A 128-bit name for a piece of work, built from everything that the work depends on. It keys the
/// work's random numbers, so that they are the same whoever computes it, and whenever.
struct Key {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  /// A key for one part of this work. Both are hashes (XXH3), so any content may be given.
  Key with(std::uint64_t number) const;
  Key with(std::string_view content) const;

  auto operator<=>(const Key&) const = default;
  static auto fields(auto& self) { return std::tie(self.low, self.high); }
};

inline Key seed_key(std::uint64_t seed) { return Key{}.with(seed); }

/// 32 hexadecimal digits.
std::string to_string(Key key);

}  // namespace holdfast
