// Components of the bipartite copy are matched independently. An order is dealt out to groups of
// them, each group's curve is measured at all of its own steps, and the rises are gathered again.
#include <algorithm>
#include <numeric>

#include "curve/drivers_kernels.hpp"
#include "holdfast/control/drivers.hpp"
#include "holdfast/graph/bipartite.hpp"
#include "holdfast/graph/components.hpp"

namespace holdfast {
namespace {

/// Components are packed into groups of about this many links: four blocks of lanes.
constexpr std::uint32_t kGroupLinks = 4 * kBlockSteps - 1;
constexpr std::uint32_t kLargestGroup = 600;
/// With fewer, lanes are cheaper on the whole network than dealing and gathering is.
constexpr std::size_t kLeastSteps = 500;

struct Seat {
  std::uint32_t group;
  LinkId link;  ///< Within the group.
};

struct Group {
  /// Node 0 stays isolated, so that the drivers never meet their floor.
  Network network{1, true, {}};
  std::unique_ptr<Curve> curve{};
  Orders orders{0, 0};
  std::vector<std::uint32_t> values{};
};

class SplitCurve final : public Curve {
 public:
  SplitCurve(const DriversTask& task, std::vector<Group> groups, std::vector<Seat> seats,
             Kernel kernel)
      : removals_(task.network, task.target, task.steps),
        counted_(task.counted),
        groups_(std::move(groups)),
        seats_(std::move(seats)),
        cursors_(groups_.size()),
        sizes_(seats_.size() + 1) {
    for (Group& group : groups_) {
      Steps all(group.network.links.size() + 1);
      std::iota(all.begin(), all.end(), 0U);
      group.curve = drivers_curve(group.network, Target::links, false, std::move(all), kernel);
      group.orders = Orders(0, group.network.link_count());
    }
  }

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    for (Group& group : groups_) group.orders.resize(orders.count());
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      deal(index);
    }
    for (Group& group : groups_) {
      group.values.resize(orders.count() * (group.orders.length() + 1));
      group.curve->measure(group.orders, group.values);
    }
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      gather(index);
      std::ranges::transform(
          counted_, removals_.gone(), &values[index * counted_.size()],
          [&](Node nodes, LinkId gone) { return drivers_left(nodes, sizes_[gone]); });
    }
  }

 private:
  void deal(std::size_t index) {
    std::ranges::transform(groups_, cursors_.begin(),
                           [&](Group& group) { return group.orders[index].data(); });
    for (const LinkId link : removals_.links()) *cursors_[seats_[link].group]++ = seats_[link].link;
  }

  void gather(std::size_t index) {
    Node size = 0;
    for (std::size_t at = 0; at < groups_.size(); ++at) {
      cursors_[at] = &groups_[at].values[index * (groups_[at].orders.length() + 1)];
      size += groups_[at].network.nodes - *cursors_[at];
    }
    Node* next = sizes_.data();
    for (const LinkId link : removals_.links()) {
      *next++ = size;
      const std::uint32_t* drivers = cursors_[seats_[link].group]++;
      size -= drivers[1] - drivers[0];
    }
  }

  LinkRemovals removals_;
  std::vector<Node> counted_;
  std::vector<Group> groups_;
  std::vector<Seat> seats_;  ///< By link.
  std::vector<std::uint32_t*> cursors_;
  std::vector<Node> sizes_;  ///< After each removal.
};

}  // namespace

std::unique_ptr<Curve> split_curve(const DriversTask& task, Kernel kernel_of_parts) {
  const Network& network = task.network;
  const std::size_t steps = std::min(task.steps.size(), network.links.size());
  if (steps < kLeastSteps) return nullptr;
  const Network graph = split_ends(network);
  const Components components = weak_components(graph);
  std::vector<std::uint32_t> links_in(components.sizes.size());
  for (const Link link : graph.links) ++links_in[components.of_node[link.tail]];
  const std::uint32_t largest = std::ranges::max(links_in);
  if (largest > kLargestGroup || steps < 2 * std::size_t{largest}) return nullptr;

  std::vector<Group> groups(1);
  std::vector<std::uint32_t> group_of;
  std::uint32_t filled = 0;
  for (const std::uint32_t links : links_in) {
    if (links > 0 && filled > 0 && filled + links > kGroupLinks) {
      groups.emplace_back();
      filled = 0;
    }
    filled += links;
    group_of.push_back(static_cast<std::uint32_t>(groups.size() - 1));
  }
  std::vector<Node> renumbered(graph.nodes, kNone);
  std::vector<Seat> seats;
  for (const auto [tail, head] : graph.links) {
    const std::uint32_t group = group_of[components.of_node[tail]];
    Network& part = groups[group].network;
    for (const Node end : {tail, head}) {
      if (renumbered[end] == kNone) renumbered[end] = part.nodes++;
    }
    seats.push_back({group, part.link_count()});
    part.directed = network.directed;
    part.links.push_back({renumbered[tail], renumbered[head]});
  }
  return std::make_unique<SplitCurve>(task, std::move(groups), std::move(seats), kernel_of_parts);
}

}  // namespace holdfast
