#include "attack/shells.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "holdfast/topology/statistics.hpp"

namespace holdfast {
namespace {

/// `number` is kNone for every node, before and after.
Shell make_shell(const Network& network, std::span<const LinkId> links,
                 const std::vector<std::uint32_t>& degree, std::vector<std::uint32_t>& number) {
  Shell shell{{links.begin(), links.end()}, {}, {}, {}};
  shell.ends.reserve(2 * links.size());
  shell.scores.reserve(links.size());
  for (const LinkId link : links) {
    const auto [tail, head] = network.links[link];
    shell.ends.insert(shell.ends.end(), {tail, head});
    shell.scores.push_back(degree[tail] + degree[head]);
  }
  constexpr std::uint32_t kSeenOnce = kNone - 1;
  std::vector<Node> nodes;
  for (const Node node : shell.ends) {
    if (number[node] < kSeenOnce || --number[node] == kSeenOnce) continue;
    number[node] = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(node);
  }
  for (Node& end : shell.ends) {
    if (number[end] == kSeenOnce) {
      number[end] = static_cast<std::uint32_t>(nodes.size());
      nodes.push_back(end);
    }
    end = number[end];
  }
  shell.occurrences.resize(nodes.size());
  for (const std::uint32_t vertex : shell.ends) ++shell.occurrences[vertex];
  for (const Node node : nodes) number[node] = kNone;
  return shell;
}

}  // namespace

std::vector<Shell> find_shells(const Network& network, const std::vector<LinkId>& links) {
  std::vector<std::uint32_t> degree = degrees(network).total;
  std::vector<std::uint32_t> number(network.nodes, kNone);
  std::vector<LinkId> order(links.size());
  Stream any(Key{});
  BucketPeeler(make_shell(network, links, degree, number)).peel(any, order.data());

  std::vector<Shell> shells;
  std::vector<std::uint32_t> left = degree;
  const auto score = [&](LinkId link) {
    return left[network.links[link].tail] + left[network.links[link].head];
  };
  for (auto begin = order.begin(), end = begin; begin != order.end(); begin = end) {
    for (const std::uint32_t level = score(*begin); end != order.end() && score(*end) <= level;
         ++end) {
      --left[network.links[*end].tail];
      --left[network.links[*end].head];
    }
    shells.push_back(make_shell(network, {begin, end}, degree, number));
    for (const LinkId link : shells.back().links) {
      --degree[network.links[link].tail];
      --degree[network.links[link].head];
    }
  }
  return shells;
}

BucketPeeler::BucketPeeler(Shell shell)
    : links_(std::move(shell.links)), ends_(std::move(shell.ends)) {
  State& state = intact_;
  state.starts.resize(links_.empty() ? 0 : std::ranges::max(shell.scores) + 2);
  for (const std::uint32_t score : shell.scores) ++state.starts[score];
  std::partial_sum(state.starts.begin(), state.starts.end(), state.starts.begin());
  state.sorted.resize(size());
  for (std::uint32_t link = 0; link < size(); ++link) {
    const std::uint32_t place = --state.starts[shell.scores[link]];
    state.entries.push_back({shell.scores[link], place});
    state.sorted[place] = link;
  }
  std::uint32_t slots = 0;
  for (const std::uint32_t count : shell.occurrences) {
    state.rows.push_back({slots, slots});
    slots += count;
  }
  state.touching.resize(slots);
  for (std::uint32_t end = 0; end < slots; ++end) {
    state.slots.push_back(state.rows[ends_[end]].end++);
    state.touching[state.slots.back()] = end;
  }
}

void BucketPeeler::peel(Stream& random, std::uint32_t* order) {
  now_ = intact_;
  Entry* const entries = now_.entries.data();
  std::uint32_t* const sorted = now_.sorted.data();
  std::uint32_t* const starts = now_.starts.data();
  std::uint32_t* const touching = now_.touching.data();
  const auto leave_row = [&](std::uint32_t end) -> const Row& {
    Row& row = now_.rows[ends_[end]];
    const std::uint32_t last = touching[--row.end];
    touching[now_.slots[last] = now_.slots[end]] = last;
    return row;
  };
  for (std::uint32_t gone = 0; gone < size();) {
    const std::uint32_t front = sorted[gone];
    const std::uint32_t place = gone + random.below(starts[entries[front].score + 1] - gone);
    const std::uint32_t link = std::exchange(sorted[place], front);
    entries[front].place = place;
    order[gone++] = links_[link];

    // One loop over both rows, as each loop costs a branch miss.
    const Row& first = leave_row(2 * link);
    const Row second = leave_row(2 * link + 1);
    const auto [begin, gap] = first;
    const std::uint32_t jump = second.begin - gap;
    for (std::uint32_t slot = begin, end = second.end - jump; slot != end; ++slot) {
      const std::uint32_t other = touching[slot + (slot < gap ? 0 : jump)] / 2;
      const auto [score, from] = entries[other];
      const std::uint32_t to = std::max(starts[score], gone);
      const std::uint32_t displaced = sorted[to];
      starts[score] = to + 1;
      sorted[from] = displaced;
      entries[displaced].place = from;
      sorted[to] = other;
      entries[other] = {score - 1, to};
    }
  }
}

}  // namespace holdfast
