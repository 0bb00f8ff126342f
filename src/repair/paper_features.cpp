#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "repair/features.hpp"

namespace holdfast {
namespace {

/// Breadth-first search from both ends, always on the side with fewer links to follow.
class DetourSearch {
 public:
  explicit DetourSearch(const PairGraph& graph) : graph_(graph), marks_(graph.nodes()) {}

  /// The distance without any link between the two, up to kFarApart.
  std::uint32_t distance(Node first, Node second) {
    const auto is_end = [&](Node node) { return node == first || node == second; };
    stamp_ += 2;
    start(0, first);
    start(1, second);
    for (std::uint32_t length = 1; length < kFarApart; ++length) {
      const std::size_t turn = sides_[0].links <= sides_[1].links ? 0 : 1;
      Side& side = sides_[turn];
      if (side.frontier.empty()) break;
      next_.clear();
      side.links = 0;
      for (const Node node : side.frontier) {
        for (const Node other : graph_.neighbours(node)) {
          if (marks_[other] < stamp_) {
            marks_[other] = stamp_ + turn;
            next_.push_back(other);
            side.links += graph_.degree(other);
          } else if (marks_[other] != stamp_ + turn && !(is_end(node) && is_end(other))) {
            return length;
          }
        }
      }
      side.frontier.swap(next_);
    }
    return kFarApart;
  }

 private:
  struct Side {
    std::vector<Node> frontier;
    std::uint64_t links = 0;
  };

  void start(std::size_t side, Node node) {
    marks_[node] = stamp_ + side;
    sides_[side].frontier.assign(1, node);
    sides_[side].links = graph_.degree(node);
  }

  const PairGraph& graph_;
  std::vector<std::uint64_t> marks_;
  std::uint64_t stamp_ = 0;
  std::array<Side, 2> sides_;
  std::vector<Node> next_;
};

/// The end with more neighbours first.
Link hub_first(const PairGraph& graph, Link pair) {
  return graph.degree(pair.tail) >= graph.degree(pair.head) ? pair : Link{pair.head, pair.tail};
}

}  // namespace

Matrix paper_features(const PairGraph& graph, std::span<const Link> pairs) {
  // Pairs go by their larger end, whose neighbours are then marked only once.
  std::vector<std::uint32_t> starts(graph.nodes() + 1);
  for (const Link pair : pairs) ++starts[hub_first(graph, pair).tail + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> rows(pairs.size());
  for (std::uint32_t row = 0; row < pairs.size(); ++row) {
    rows[starts[hub_first(graph, pairs[row]).tail]++] = row;
  }
  std::vector<double> rarity(graph.nodes());
  for (Node node = 0; node < graph.nodes(); ++node) {
    rarity[node] = 1 / std::log(std::max(2U, graph.degree(node)));
  }

  Matrix features(pairs.size(), 6);
  DetourSearch detours(graph);
  std::vector<Node> neighbour_of(graph.nodes(), kNone);
  Node marked = kNone;
  for (const std::uint32_t row : rows) {
    const Link pair = pairs[row];
    const auto [hub, other] = hub_first(graph, pair);
    if (std::exchange(marked, hub) != hub) {
      for (const Node node : graph.neighbours(hub)) neighbour_of[node] = hub;
    }
    double common = 0;
    double adamic_adar = 0;
    for (const Node node : graph.neighbours(other)) {
      const auto shared = static_cast<double>(neighbour_of[node] == hub);
      common += shared;
      adamic_adar += shared * rarity[node];
    }
    const double adjacent = neighbour_of[other] == hub ? 1 : 0;
    const double low = graph.degree(other) - adjacent;
    const double high = graph.degree(hub) - adjacent;
    const double hidden = graph.directed() && graph.linked(pair) ? 1 : 0;
    const bool answered = graph.directed() && graph.linked({pair.head, pair.tail});
    const double detour = common > 0 ? 2 : detours.distance(hub, other);
    std::ranges::copy(std::array{graph.directed() ? graph.out_degree(pair.tail) - hidden : low,
                                 graph.directed() ? graph.in_degree(pair.head) - hidden : high,
                                 answered ? 1 : detour, common,
                                 common / std::max(1.0, low + high - common), adamic_adar},
                      features[row].begin());
  }
  return features;
}

}  // namespace holdfast
