#include "holdfast/envelope/rank.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "holdfast/control/drivers.hpp"
#include "holdfast/control/losses.hpp"
#include "holdfast/envelope/sampler.hpp"

namespace holdfast {
namespace {

struct ImmediateHarm {
  LinkClass kind;
  std::int64_t rise;
};

/// A node is critical if the rest are harder to control without it, and redundant if easier.
std::vector<ImmediateHarm> immediate_harms(const Ranking& ranking) {
  constexpr std::array kByLoss{LinkClass::redundant, LinkClass::ordinary, LinkClass::critical};
  const Network& network = ranking.network;
  const bool links = ranking.attack.target == Target::links;
  const std::vector<LinkClass> classes = links ? classify_links(network) : std::vector<LinkClass>{};
  const Node matched = maximum_matching(network).size;
  const Node nodes_after = network.nodes - (links || ranking.removed_nodes_stay ? 0 : 1);
  std::vector<ImmediateHarm> harms;
  for (const Node loss : matching_losses(network, ranking.attack.target)) {
    const std::int64_t after = drivers_left(nodes_after, matched - loss);
    harms.push_back({links ? classes[harms.size()] : kByLoss.at(loss),
                     after - drivers_left(network.nodes, matched)});
  }
  return harms;
}

}  // namespace

HarmTally tally_harms(const Ranking& ranking, std::uint64_t first, std::uint64_t count) {
  const auto& [network, attack, removed_nodes_stay, seed] = ranking;
  const auto attacker = prepare_attack(network, attack);
  const std::uint32_t points = attacker->removals() + 1;
  const auto curve = prepare_curve(network, {.removed_nodes_stay = removed_nodes_stay},
                                   attack.target, stored_steps(attacker->removals(), points));
  const Key key = orders_key(seed, network, attack, 0);
  Orders orders(0, item_count(network, attack.target));
  HarmTally tally{count, std::vector<std::int64_t>(orders.length()),
                  std::vector<std::int64_t>(orders.length())};
  const std::uint64_t batch = std::clamp((1U << 18) / (orders.length() + 1), 1U, 512U);
  std::vector<std::uint32_t> values;
  for (std::uint64_t done = 0; done < count; done += batch) {
    orders.resize(std::min(batch, count - done));
    values.resize(orders.count() * points);
    attacker->draw(key, first + done, orders);
    curve->measure(orders, values);
    for (std::size_t index = 0; index < orders.count(); ++index) {
      const std::uint32_t* drivers = &values[index * points];
      for (const std::uint32_t item : orders[index].first(points - 1)) {
        const std::int64_t harm = std::int64_t{drivers[1]} - drivers[0];
        tally.sums[item] += harm;
        tally.squares[item] += harm * harm;
        ++drivers;
      }
    }
  }
  return tally;
}

void merge(HarmTally& total, const HarmTally& part) {
  total.realizations += part.realizations;
  for (const auto member : {&HarmTally::sums, &HarmTally::squares}) {
    (total.*member).resize((part.*member).size());
    std::ranges::transform(total.*member, part.*member, (total.*member).begin(), std::plus{});
  }
}

Table rank_table(const Ranking& ranking, const HarmTally& tally, bool certain) {
  const Network& network = ranking.network;
  const bool links = ranking.attack.target == Target::links;
  const std::vector<ImmediateHarm> immediate = immediate_harms(ranking);
  std::vector<std::uint32_t> items(immediate.size());
  std::iota(items.begin(), items.end(), 0U);
  std::ranges::stable_sort(items, std::greater{}, [&](std::uint32_t item) {
    return std::pair(tally.sums[item], immediate[item].rise);
  });

  using Names = std::vector<std::string>;
  Table table(links ? Names{"source", "target", "class", "immediate", "expected", "se"}
                    : Names{"node", "class", "immediate", "expected", "se"});
  const auto count = static_cast<double>(tally.realizations);
  for (const std::uint32_t item : items) {
    const double mean = static_cast<double>(tally.sums[item]) / count;
    const double spread =
        std::max(0.0, static_cast<double>(tally.squares[item]) / count - mean * mean);
    const double unmeasured = certain ? 0 : kMissing;
    std::vector<Cell> row{network.name(links ? network.links[item].tail : item)};
    if (links) row.emplace_back(network.name(network.links[item].head));
    row.insert(row.end(), {to_string(immediate[item].kind), immediate[item].rise, mean,
                           count > 1 ? std::sqrt(spread / (count - 1)) : unmeasured});
    table.add_row(row);
  }
  return table;
}

}  // namespace holdfast
