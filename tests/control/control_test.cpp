#include <gmock/gmock.h>

#include "holdfast/control/drivers.hpp"
#include "holdfast/control/growing_matching.hpp"
#include "support/networks.hpp"
#include "support/plain_matching.hpp"

namespace holdfast {
namespace {

Network seeded_network(std::uint64_t seed, Node most_nodes) {
  Stream random(seed_key(seed));
  const Node nodes = 1 + random.below(most_nodes);
  const bool directed = seed % 2 == 0;
  return test::scattered(nodes, random.below((directed ? 5 : 3) * nodes), directed, random);
}

/// Straight from the definitions.
LinkClass plain_class(const Network& network, LinkId link) {
  const Node size = test::plain_matching_size(network);
  Network without = network;
  without.links.erase(without.links.begin() + link);
  if (test::plain_matching_size(without) < size) return LinkClass::critical;
  const Link used = network.links[link];
  Network rest{network.nodes, true, {}};
  const auto keep = [&](Node tail, Node head) {
    if (tail != used.tail && head != used.head) rest.links.push_back({tail, head});
  };
  for (const auto [tail, head] : network.links) {
    keep(tail, head);
    if (!network.directed) keep(head, tail);
  }
  return test::plain_matching_size(rest) + 1 == size ? LinkClass::ordinary : LinkClass::redundant;
}

TEST(MaximumMatching, IsAMatchingOfThePlainSize) {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    const Network network = seeded_network(seed, seed < 1900 ? 40 : 600);
    const Matching matching = maximum_matching(network);
    ASSERT_EQ(matching.size, test::plain_matching_size(network)) << seed;
    Node matched = 0;
    for (Node tail = 0; tail < network.nodes; ++tail) {
      const Node head = matching.head_of[tail];
      if (head == kNone) continue;
      ++matched;
      ASSERT_EQ(matching.tail_of[head], tail);
      ASSERT_TRUE(std::ranges::any_of(network.links, [&](Link link) {
        return link == Link{tail, head} || (!network.directed && link == Link{head, tail});
      }));
    }
    ASSERT_EQ(matched, matching.size);
  }
}

TEST(DriverCount, KnownShapes) {
  EXPECT_EQ(driver_count(test::ring(7)), 1);
  EXPECT_EQ(driver_count(test::star(7)), 6);
  EXPECT_EQ(driver_count(test::star(7, false)), 5);
  EXPECT_EQ(driver_count({5, true, {}}), 5);
  EXPECT_EQ(maximum_matching(test::path(1'000'001, false)).size, 1'000'000);
}

TEST(GrowingMatching, StaysMaximumHoweverRarelyItIsAsked) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const Network network = seeded_network(seed, seed < 1450 ? 30 : 300);
    GrowingMatching growing(network);
    for (const std::uint64_t every : {network.nodes / 30 + 1, network.nodes / 3 + 2}) {
      growing.clear();
      Network present{network.nodes, network.directed, {}};
      for (const Link link : network.links) {
        growing.insert(link);
        present.links.push_back(link);
        if (present.links.size() % every != 0) continue;
        ASSERT_EQ(growing.size(), test::plain_matching_size(present)) << seed;
      }
    }
  }
}

TEST(ClassifyLinks, AgreesWithTheDefinitions) {
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const Network network = seeded_network(seed, 12);
    const std::vector<LinkClass> classes = classify_links(network);
    for (LinkId link = 0; link < network.link_count(); ++link) {
      ASSERT_EQ(classes[link], plain_class(network, link)) << seed << " " << link;
    }
  }
}

TEST(ClassifyLinks, EveryLinkOfALongOddRingIsCritical) {
  EXPECT_THAT(classify_links(test::ring(100'001, false)), testing::Each(LinkClass::critical));
  EXPECT_THAT(classify_links(test::ring(100'000, false)), testing::Each(LinkClass::ordinary));
}

}  // namespace
}  // namespace holdfast
