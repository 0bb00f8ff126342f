#include "topology/levels.hpp"

namespace holdfast {

void Levels::search(const BlockGraph& graph, std::span<const Node> sources) {
  served_.assign(graph.out.other.size(), 0);
  unseen_.assign(graph.nodes(), ~std::uint64_t{0});
  offered_.assign(graph.nodes(), 0);
  if (visits_.size() < kSources) visits_.resize(kSources);
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    visits_[lane] = {std::uint64_t{1} << lane, sources[lane]};
    unseen_[sources[lane]] = ~visits_[lane].sources;
  }
  start_ = {0, sources.size()};
  while (!(*this)[count() - 1].empty()) advance(graph);
  start_.pop_back();
}

void Levels::advance(const BlockGraph& graph) {
  const Node nodes = graph.nodes();
  if (visits_.size() <= visits() + nodes) visits_.resize(2 * (visits() + nodes));
  const std::span<const Visit> frontier = (*this)[count() - 1];
  for (const auto [sources, node] : frontier) {
    for (std::uint32_t arc = graph.out.start[node]; arc < graph.out.start[node + 1]; ++arc) {
      const Node head = graph.out.other[arc];
      offered_[head] |= sources;
      served_[arc] |= sources & unseen_[head];
    }
  }

  Visit* next = &visits_[visits()];
  const auto admit = [&](Node node) {
    const std::uint64_t arriving = offered_[node] & unseen_[node];
    unseen_[node] ^= arriving;
    *next = {arriving, node};
    next += arriving != 0;
  };
  // A scan keeps the level in order of degree, and is worth it unless the level is thin.
  if (frontier.size() * 16 > nodes) {
    for (Node node = 0; node < nodes; ++node) admit(node);
  } else {
    for (const Visit& visit : frontier) {
      for (const Node head : graph.out[visit.node]) admit(head);
    }
  }
  start_.push_back(static_cast<std::size_t>(next - visits_.data()));
}

}  // namespace holdfast
