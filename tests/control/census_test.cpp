#include "holdfast/control/census.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "holdfast/control/drivers.hpp"
#include "support/networks.hpp"

namespace holdfast {
namespace {

TEST(Census, CountsTheClassesOrSaysThatItGaveUp) {
  Stream random(seed_key(8));
  int unknown = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Network network = test::scattered(30, 60, trial % 2 == 0, random);
    const std::vector<LinkClass> classes = classify_links(network);
    const Census full = take_census(network);
    EXPECT_EQ(full.drivers, driver_count(network));
    EXPECT_EQ(full.critical_links.value(), std::ranges::count(classes, LinkClass::critical));
    const Census hasty = take_census(network, 5);
    EXPECT_EQ(hasty.redundant_links, std::ranges::count(classes, LinkClass::redundant));
    EXPECT_TRUE(hasty.critical_links == full.critical_links ||
                (!network.directed && !hasty.critical_links));
    unknown += hasty.critical_links ? 0 : 1;
  }
  EXPECT_GT(unknown, 0);
}

}  // namespace
}  // namespace holdfast
