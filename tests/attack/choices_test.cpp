// Every removal must be one that a plain recomputation of the scores allows.
#include <gtest/gtest.h>

#include <algorithm>

#include "holdfast/attack/attack.hpp"
#include "holdfast/topology/betweenness.hpp"
#include "support/networks.hpp"
#include "support/plain_matching.hpp"

namespace holdfast {
namespace {

/// By item, in the network without the `gone` ones.
std::vector<double> current_scores(const Network& network, const Attack& attack,
                                   const std::vector<bool>& gone) {
  const bool nodes = attack.target == Target::nodes;
  Network left{network.nodes, network.directed, {}};
  std::vector<LinkId> ids;
  std::vector<double> degrees(network.nodes);
  for (LinkId link = 0; link < network.link_count(); ++link) {
    const auto [tail, head] = network.links[link];
    if (nodes ? gone[tail] || gone[head] : gone[link]) continue;
    left.links.push_back({tail, head});
    ids.push_back(link);
    ++degrees[tail];
    ++degrees[head];
  }
  Betweenness betweenness(left, attack.target);
  const auto flows = betweenness.values();
  if (nodes) return attack.name == "degree" ? degrees : std::vector(flows.begin(), flows.end());
  std::vector<double> scores(gone.size());
  for (LinkId link = 0; link < ids.size(); ++link) {
    scores[ids[link]] = flows[link];
    if (attack.name == "degree") {
      scores[ids[link]] = degrees[left.links[link].tail] * degrees[left.links[link].head];
    } else if (attack.name == "critical") {
      Network without = left;
      without.links.erase(without.links.begin() + link);
      scores[ids[link]] = test::plain_matching_size(without) < test::plain_matching_size(left);
    }
  }
  return scores;
}

void expect_allowed_choices(const Network& network, Attack attack) {
  const std::uint32_t items = item_count(network, attack.target);
  std::vector<bool> closed(items);
  if (network.nodes % 3 == 0) {
    attack.protect = {{"1"}};
    for (std::uint32_t item = 0; item < items; ++item) {
      closed[item] = attack.target == Target::nodes
                         ? item == 1
                         : network.links[item].tail == 1 || network.links[item].head == 1;
    }
  }
  const auto attacker = prepare_attack(network, attack);
  ASSERT_EQ(attacker->removals(), std::ranges::count(closed, false));
  Orders orders(2, items);
  attacker->draw(seed_key(1), 0, orders);
  std::vector<bool> gone(items);
  std::vector<double> scores = current_scores(network, attack, gone);
  for (const std::uint32_t chosen : orders[1].first(attacker->removals())) {
    ASSERT_FALSE(closed[chosen]);
    for (std::uint32_t other = 0; other < items; ++other) {
      if (closed[other]) continue;
      const double lead = (attack.first == First::high ? 1 : -1) * (scores[chosen] - scores[other]);
      ASSERT_GT(lead, attack.ties == Ties::first && other < chosen ? 1e-7 : -1e-7);
    }
    gone[chosen] = closed[chosen] = true;
    if (attack.adaptive) scores = current_scores(network, attack, gone);
  }
}

TEST(AttackChoices, FollowAPlainRecomputation) {
  std::vector<std::string> specs{"critical:adaptive=true"};
  for (int variant = 0; variant < 32; ++variant) {
    specs.push_back(std::string(variant & 1 ? "degree" : "betweenness") +
                    (variant & 2 ? ":target=nodes" : ":target=links") +
                    (variant & 4 ? ",first=low" : "") + (variant & 8 ? ",adaptive=false" : "") +
                    (variant & 16 ? ",ties=first" : ""));
  }
  Stream random(seed_key(7));
  for (const std::string& spec : specs) {
    SCOPED_TRACE(spec);
    for (int trial = 0; trial < 24; ++trial) {
      const Node nodes = 2 + random.below(15U);
      const Network network =
          test::scattered(nodes, random.below(3 * nodes), trial % 2 == 0, random);
      ASSERT_NO_FATAL_FAILURE(expect_allowed_choices(network, parse_attack(spec)));
    }
  }
}

TEST(AttackChoices, TiedItemsAreEquallyLikely) {
  // In a complete graph the first node owns many links, and the last none.
  const Network network = test::complete(5, false);
  for (const char* spec : {"degree", "degree:first=low", "degree:target=nodes", "betweenness",
                           "degree:target=nodes,first=low", "critical:adaptive=true"}) {
    const Attack attack = parse_attack(spec);
    Orders orders(2000, item_count(network, attack.target));
    prepare_attack(network, attack)->draw(seed_key(3), 0, orders);
    std::vector<double> firsts(orders.length());
    for (std::size_t index = 0; index < orders.count(); ++index) ++firsts[orders[index][0]];
    for (const double count : firsts) EXPECT_NEAR(count, 2000.0 / orders.length(), 70) << spec;
  }
}

}  // namespace
}  // namespace holdfast
