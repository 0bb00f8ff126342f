#include "holdfast/control/exact.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "control/shared_roots.hpp"
#include "holdfast/core/error.hpp"
#include "support/networks.hpp"

namespace holdfast {
namespace {

/// The definition: how many random vectors it takes for their Krylov spaces to span everything, by
/// dense elimination modulo another prime.
Node plain_exact_drivers(const Network& network, Stream& random) {
  constexpr std::uint64_t kModulus = 4'294'967'291;
  using Row = std::vector<std::uint64_t>;
  const Node nodes = network.nodes;
  std::vector<Row> matrix(nodes, Row(nodes));
  for (const auto [tail, head] : network.links) {
    matrix[tail][head] = 1;
    if (!network.directed) matrix[head][tail] = 1;
  }
  std::vector<Row> by_pivot(nodes);
  const auto extends_span = [&](Row row) {
    for (Node pivot = 0; pivot < nodes; ++pivot) {
      const std::uint64_t lead = row[pivot];
      if (lead == 0) continue;
      const Row& known = by_pivot[pivot];
      if (known.empty()) return !(by_pivot[pivot] = row).empty();
      for (Node at = pivot; at < nodes; ++at) {
        row[at] = (row[at] * known[pivot] % kModulus + (kModulus - lead) * known[at]) % kModulus;
      }
    }
    return false;
  };
  Node starts = 0;
  for (Node rank = 0; rank < nodes; ++starts) {
    Row vector(nodes);
    for (auto& entry : vector) entry = random.below(kModulus);
    for (; extends_span(vector); ++rank) {
      Row next(nodes);
      for (Node row = 0; row < nodes; ++row) {
        for (Node at = 0; at < nodes; ++at) next[row] += matrix[row][at] * vector[at];
        next[row] %= kModulus;
      }
      vector = next;
    }
  }
  return starts;
}

TEST(ExactDrivers, KnownUndirectedShapes) {
  for (const Node nodes : {3U, 4U, 9U, 40U}) {
    EXPECT_EQ(exact_driver_count(test::path(nodes, false)), 1U);
    EXPECT_EQ(exact_driver_count(test::ring(nodes, false)), 2U);
    EXPECT_EQ(exact_driver_count(test::star(nodes, false)), nodes - 2);
    EXPECT_EQ(exact_driver_count(test::complete(nodes, false)), nodes - 1);
    EXPECT_EQ(exact_driver_count(Network{nodes, false, {}}), nodes);
  }
}

TEST(ExactDrivers, CountsGeometricNotAlgebraicMultiplicity) {
  // Each has a single eigenvalue, nine or two times over.
  EXPECT_EQ(exact_driver_count(test::path(9)), 1U);
  EXPECT_EQ(exact_driver_count(test::star(9)), 8U);
  EXPECT_EQ(exact_driver_count(Network{2, true, {{0, 0}, {1, 1}, {0, 1}}}), 1U);
  // Two directed triangles share three eigenvalues, but a link between them chains each pair.
  Network triangles{6, true, {{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}}};
  EXPECT_EQ(exact_driver_count(triangles), 2U);
  triangles.links.push_back({0, 3});
  EXPECT_EQ(exact_driver_count(triangles), 1U);
}

TEST(ExactDrivers, AgreesWithDenseEliminationOnEveryInstructionSet) {
  Stream random(seed_key(5));
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int trial = 0; trial < 150; ++trial) {
      const Node nodes = 1 + random.below(36U);
      const LinkId links = random.below(trial % 5 == 0 ? 2 * nodes * nodes : 2 * nodes);
      const Network network = test::scattered(nodes, links, trial % 2 == 0, random);
      ASSERT_EQ(exact_driver_count(network), plain_exact_drivers(network, random));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(ExactDrivers, ARootCountsOnceInEachPolynomial) {
  // x³, x (x + 1) twice, and (x + 1)² four times.
  EXPECT_EQ(field::most_sharing_a_root({{{0, 0, 0, 1}, 1}, {{0, 1, 1}, 2}, {{1, 2, 1}, 4}}), 6U);
}

TEST(ExactDrivers, LimitsComponentsNotNetworks) {
  EXPECT_THROW(exact_driver_count(test::path(kMaxExactNodes + 1)), InputError);
  EXPECT_EQ(exact_driver_count(Network{kMaxExactNodes + 1, true, {{0, 1}}}), kMaxExactNodes);
}

}  // namespace
}  // namespace holdfast
