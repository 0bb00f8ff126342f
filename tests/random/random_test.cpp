#include <gtest/gtest.h>

#include <map>

#include "holdfast/random/stream.hpp"

namespace holdfast {
namespace {

TEST(Key, DependsOnEveryPartAndItsPlace) {
  const Key key = seed_key(1);
  EXPECT_NE(key.with(1).with(2), key.with(2).with(1));
  EXPECT_NE(key.with("ab").with("c"), key.with("a").with("bc"));
  EXPECT_EQ(to_string(Key{.low = 10, .high = 1}), "0000000000000001000000000000000a");
}

TEST(Stream, ShufflesUniformlyAcrossIndices) {
  std::map<std::array<int, 4>, double> seen;
  for (std::uint64_t index = 0; index < 24'000; ++index) {
    std::array items{0, 1, 2, 3};
    Stream(seed_key(1), index).shuffle(items);
    ++seen[items];
  }
  double chi_square = 0;
  for (const auto& [items, count] : seen) chi_square += (count - 1000) * (count - 1000) / 1000;
  EXPECT_EQ(seen.size(), 24U);
  EXPECT_LT(chi_square, 49.7);  // p = 0.001 with 23 degrees of freedom
}

}  // namespace
}  // namespace holdfast
