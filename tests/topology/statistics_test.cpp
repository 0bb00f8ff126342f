#include "holdfast/topology/statistics.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "holdfast/graph/components.hpp"
#include "support/networks.hpp"

namespace holdfast {
namespace {

using NeighbourSets = std::vector<std::set<Node>>;

NeighbourSets neighbour_sets(const Network& network) {
  NeighbourSets sets(network.nodes);
  for (const auto [tail, head] : network.links) {
    if (tail == head) continue;
    sets[tail].insert(head);
    sets[head].insert(tail);
  }
  return sets;
}

TEST(Statistics, DistancesAgreeWithOneSearchFromEachNode) {
  Stream random(seed_key(6));
  for (int trial = 0; trial < 300; ++trial) {
    const Node nodes = 2 + random.below(Node{trial < 10 ? 700U : 60U});
    Network network = test::scattered(nodes, random.below(2 * nodes), trial % 2 == 0, random);
    network.links.push_back({0, 1});
    const NeighbourSets sets = neighbour_sets(network);
    const Components components = weak_components(network);
    double length = 0;
    double pairs = 0;
    std::uint32_t longest = 0;
    for (Node source = 0; source < nodes; ++source) {
      std::vector<std::uint32_t> depth(nodes, kNone);
      std::vector<Node> queue{source};
      depth[source] = 0;
      for (std::size_t at = 0; at < queue.size(); ++at) {
        for (const Node other : sets[queue[at]]) {
          if (depth[other] != kNone) continue;
          length += depth[other] = depth[queue[at]] + 1;
          queue.push_back(other);
          ++pairs;
        }
      }
      if (components.of_node[source] != components.largest()) continue;
      longest = std::max(longest, depth[queue.back()]);
    }
    ASSERT_EQ(diameter(network), longest);
    ASSERT_EQ(mean_distance(network), length / pairs);
  }
  EXPECT_EQ(diameter(test::ring(1001)), 500);
  EXPECT_EQ(diameter(test::path(100'000)), 99'999);
  EXPECT_TRUE(std::isnan(mean_distance({3, true, {}})));
}

TEST(Statistics, ClusteringAndAssortativityAgreeWithTheirDefinitions) {
  Stream random(seed_key(7));
  for (int trial = 0; trial < 100; ++trial) {
    const Network network = test::scattered(20, 20 + trial, trial % 2 == 0, random);
    double local = 0;
    double closed = 0;
    double paths = 0;
    double ends = 0;
    double sum = 0;
    double squares = 0;
    double products = 0;
    const NeighbourSets sets = neighbour_sets(network);
    for (const std::set<Node>& own : sets) {
      const auto degree = static_cast<double>(own.size());
      for (const Node other : own) {
        const auto shared = static_cast<double>(
            std::ranges::count_if(own, [&](Node third) { return sets[other].contains(third); }));
        if (shared > 0) local += shared / (degree * (degree - 1));
        closed += shared;
        paths += degree - 1;
        ++ends;
        sum += degree;
        squares += degree * degree;
        products += degree * static_cast<double>(sets[other].size());
      }
    }
    const Clustering found = clustering(network);
    EXPECT_NEAR(found.mean_local, local / 20, 1e-12);
    EXPECT_NEAR(found.transitivity, closed / paths, 1e-12);
    EXPECT_EQ(found.triangles, closed / 6);
    EXPECT_NEAR(assortativity(network),
                (ends * products - sum * sum) / (ends * squares - sum * sum), 1e-12);
  }
  EXPECT_TRUE(std::isnan(assortativity(test::ring(5))));
}

TEST(Statistics, DegreesCountArcsAndEnds) {
  using testing::ElementsAre;
  const Degrees directed = degrees({2, true, {{0, 0}, {0, 1}}});
  EXPECT_THAT(directed.out, ElementsAre(2, 0));
  EXPECT_THAT(directed.in, ElementsAre(1, 1));
  const Degrees undirected = degrees({2, false, {{0, 0}, {0, 1}}});
  EXPECT_THAT(undirected.in, ElementsAre(2, 1));
  EXPECT_THAT(undirected.total, ElementsAre(3, 1));
}

}  // namespace
}  // namespace holdfast
