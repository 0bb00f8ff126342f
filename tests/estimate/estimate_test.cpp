#include "holdfast/estimate/estimate.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "estimate/messages.hpp"
#include "holdfast/control/drivers.hpp"
#include "holdfast/core/error.hpp"
#include "holdfast/estimate/cavity.hpp"
#include "holdfast/estimate/closed_form.hpp"
#include "holdfast/estimate/message_passing.hpp"
#include "support/networks.hpp"

namespace holdfast {
namespace {

/// The exact mean under `random`, over every subset of the links.
SampledCurve enumerated(const Network& network) {
  const LinkId links = network.link_count();
  SampledCurve curve{even_fractions(links + 1), std::vector<double>(links + 1)};
  std::vector<double> subsets(links + 1);
  for (std::uint32_t removed = 0; removed < (1U << links); ++removed) {
    Network rest{network.nodes, network.directed, {}};
    for (LinkId link = 0; link < links; ++link) {
      if ((removed >> link & 1) == 0) rest.links.push_back(network.links[link]);
    }
    curve.values[std::popcount(removed)] += driver_count(rest);
    ++subsets[std::popcount(removed)];
  }
  for (LinkId step = 0; step <= links; ++step) curve.values[step] /= subsets[step] * network.nodes;
  return curve;
}

SampledCurve simulated(const Network& network, const char* attack, std::uint64_t realizations) {
  const std::uint32_t points = std::min(network.link_count(), 100U) + 1;
  return {step_fractions(network.link_count(), points),
          simulated_mean(network, 0, parse_attack(attack), 1, points, realizations)};
}

/// Adds a complete bipartite graph on new nodes.
void add_core(Network& network, Node tails, Node heads) {
  for (Node tail = 0; tail < tails; ++tail) {
    for (Node head = 0; head < heads; ++head) {
      network.links.push_back({network.nodes + tail, network.nodes + tails + head});
    }
  }
  network.nodes += tails + heads;
}

TEST(ClosedForm, FollowsThePublishedCoefficients) {
  const double n = 153;
  const double links = 177;
  const double critical = 38;
  const double drivers = 81;
  const IntactCounts counts{n, links, critical, drivers};
  const double lc = critical / links;
  const double a = (n - drivers - critical) / (n * (lc - 1) * (lc - 1));
  for (const double l : even_fractions(11)) {
    const double line = (drivers + l * links) / n;
    EXPECT_NEAR(
        sun_curve(counts, AttackFamily::random)(l),
        l <= lc ? (drivers + l * critical) / n
                : a * l * l + (critical / n - 2 * a * lc) * l + 1 - critical / n + a * (2 * lc - 1),
        1e-12);
    EXPECT_NEAR(sun_curve(counts, AttackFamily::critical)(l),
                l <= lc ? line : a * l * l - 2 * a * lc * l + 1 + a * (2 * lc - 1), 1e-12);
    EXPECT_NEAR(sun_curve(counts, AttackFamily::out_in)(l),
                l <= lc ? line : -a * l * l + 2 * a * l + 1 - a, 1e-12);
  }
}

TEST(Cavity, PoissonDegreesGiveTheSmallestRootOfLiusEquation) {
  for (const double k : {0.5, 2.0, 3.0, 8.0, 50.0}) {
    for (const double l : even_fractions(11)) {
      const double c = k * (1 - l);
      double w1 = 0;
      for (int round = 0; round < 20'000; ++round) w1 = std::exp(-c * std::exp(-c * w1));
      const double w2 = 1 - std::exp(-c * w1);
      EXPECT_NEAR(liu_curve(k)(l), w1 - w2 + c * w1 * (1 - w2), 1e-6) << k << ' ' << l;
    }
  }
}

TEST(Cavity, MatchesSimulationOnLargeRandomGraphs) {
  for (const char* spec : {"er:n=5000,k=4", "sf:n=5000,k=3,gamma=3"}) {
    for (const bool directed : {true, false}) {
      const Network graph = generate(make_model(parse_spec(spec), directed), 1, 0);
      EXPECT_LT(curve_errors(cavity_curve({&graph, 1}), simulated(graph, "random", 8)).absolute,
                0.004)
          << spec << directed;
    }
  }
}

TEST(MessagePassing, MatchesEnumerationOnTreesWithEveryInstructionSet) {
  Stream random(seed_key(1));
  for (const bool directed : {true, false}) {
    Network tree{12, directed, {}};
    for (Node node = 1; node < 11; ++node) tree.links.push_back({random.below(node), node});
    tree.links.push_back(tree.links.back());
    const SampledCurve exact = enumerated(tree);
    EXPECT_LT(curve_errors(message_passing_curve(tree, AttackFamily::random), exact).absolute,
              0.002);

    // When links fail independently, the messages on a tree are exact.
    const std::vector<double> fractions = even_fractions(kMessageLanes + 2);
    std::vector<double> expected;
    for (const double p : fractions) {
      std::vector<double> mixed = exact.values;  // De Casteljau's steps give the binomial mean.
      for (; mixed.size() > 1; mixed.pop_back()) {
        for (std::size_t i = 0; i + 1 < mixed.size(); ++i)
          mixed[i] = std::lerp(mixed[i], mixed[i + 1], p);
      }
      expected.push_back(mixed.front() * tree.nodes);
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_THAT(expected_deficiency({tree.nodes, directed, {}}, tree.links, fractions),
                  testing::Pointwise(testing::DoubleNear(1e-4), expected));
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(MessagePassing, FollowsBothPhasesOfTheCriticalAttack) {
  for (const bool directed : {true, false}) {
    const Network graph = generate(make_model(parse_spec("er:n=400,k=2"), directed), 1, 0);
    EXPECT_LT(curve_errors(message_passing_curve(graph, AttackFamily::critical),
                           simulated(graph, "critical", 500))
                  .absolute,
              0.001);
  }
}

TEST(MessagePassing, HandlesCoresThatLeanOppositeWays) {
  Network network{0, true, {}};
  add_core(network, 3, 30);
  add_core(network, 30, 3);
  network.links.push_back({0, network.nodes - 1});
  EXPECT_LT(curve_errors(message_passing_curve(network, AttackFamily::random),
                         simulated(network, "random", 500))
                .absolute,
            0.002);
}

TEST(Estimate, TheDefaultNoticesWhereMessagePassingFails) {
  Network squares{0, false, {}};
  for (int copy = 0; copy < 3; ++copy) add_core(squares, 2, 2);
  const SampledCurve exact = enumerated(squares);
  ASSERT_GT(curve_errors(message_passing_curve(squares, AttackFamily::random), exact).absolute,
            0.005);
  const Estimate chosen = estimate(squares, {});
  EXPECT_EQ(chosen.method, EstimateMethod::simulation);
  EXPECT_LT(curve_errors(chosen.curve, exact).absolute, 0.002);
  EXPECT_EQ(estimate(test::star(20), {}).method, EstimateMethod::message_passing);
}

TEST(Estimate, EveryCurveRisesFromTheTrueStartToOne) {
  Stream random(seed_key(2));
  std::vector<Network> networks{{1, true, {}}, {4, true, {}}, {1, true, {{0, 0}}}};
  for (const bool directed : {true, false}) {
    networks.insert(networks.end(),
                    {test::path(2, directed), test::path(7, directed), test::ring(6, directed),
                     test::star(9, directed), test::complete(6, directed)});
    for (LinkId links = 3; links < 40; links += 6) {
      networks.push_back(test::scattered(10, links, directed, random));
    }
  }
  for (const Network& network : networks) {
    for (const char* name : {"random", "critical", "out-in"}) {
      for (std::size_t i = 0; i < estimate_method_names().size(); ++i) {
        const EstimateOptions options{
            parse_attack(name), static_cast<EstimateMethod>(i), 1, {}, 20};
        if (!method_applies(*options.method, attack_family(options.attack), nullptr)) {
          EXPECT_THROW(estimate(network, options), InputError);
          continue;
        }
        SCOPED_TRACE(testing::Message() << name << ' ' << to_string(*options.method) << ' '
                                        << &network - networks.data());
        const DriverCurve curve = estimate(network, options).curve;
        EXPECT_NEAR(curve(0), 1.0 * driver_count(network) / network.nodes, 1e-12);
        EXPECT_NEAR(curve(1), 1, 1e-9);
        const std::vector<double> values = sample(curve, even_fractions(41)).values;
        EXPECT_TRUE(std::ranges::is_sorted(values));
        EXPECT_THAT(values, testing::Each(testing::AllOf(testing::Gt(0), testing::Le(1))));
      }
    }
  }
}

}  // namespace
}  // namespace holdfast
