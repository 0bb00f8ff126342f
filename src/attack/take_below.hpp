#pragma once

#include <cstdint>

#include "holdfast/core/wide.hpp"

namespace holdfast {

/// Takes a number on [0, bound) out of a random word, and leaves the rest for further draws. Their
/// joint bias is below the product of the bounds over 2^64.
inline std::uint64_t take_below(std::uint64_t& word, std::uint64_t bound) {
  __asm__("" : "+r"(bound));  // Or GCC counts a rising bound in 128 bits, at twice the cost.
  const auto drawn = static_cast<std::uint64_t>((Uint128{word} * bound) >> 64);
  word *= bound;
  return drawn;
}

}  // namespace holdfast
