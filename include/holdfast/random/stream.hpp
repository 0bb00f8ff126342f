// Random numbers that are the same on every platform. Those of the standard library are not.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <utility>

#include "holdfast/core/wide.hpp"
#include "holdfast/random/key.hpp"

namespace holdfast {

/// xoshiro256++ (Blackman and Vigna), started from the Philox block that (key, index) names.
class Stream {
 public:
  explicit Stream(Key key, std::uint64_t index = 0);

  std::uint64_t next() {
    const std::uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// Uniform on [0, bound), with a bias below bound / 2^64.
  template <std::integral Whole>
  Whole below(Whole bound) {
    return static_cast<Whole>((Uint128{next()} * static_cast<std::uint64_t>(bound)) >> 64);
  }

  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  bool chance(double probability) { return uniform() < probability; }

  void shuffle(auto&& items) {
    for (std::size_t left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace holdfast
