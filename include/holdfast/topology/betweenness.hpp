// Shortest-path betweenness of links or nodes, kept up to date while they are removed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "holdfast/graph/network.hpp"
#include "holdfast/graph/orders.hpp"

namespace holdfast {

/// Values within this relative distance of each other are tied.
inline constexpr double kBetweennessTie = 1e-9;

/// An item's betweenness is its share of the shortest paths between two nodes, summed over all
/// pairs: ordered pairs if the network is directed, else unordered. A node gets nothing for paths
/// that end at it, parallel links carry separate paths, and a self-loop carries none.
///
/// A query costs O(n l) for each block of n nodes and l links that removals have changed, plus one
/// pass over the items. Answers are bit-identical on every instruction set, and depend only on
/// which items are gone: not on their order, nor on earlier queries.
class Betweenness {
 public:
  /// Items are the links or the nodes of `network`, which must outlive this. O(N + L).
  Betweenness(const Network& network, Target target);
  Betweenness(Betweenness&& other) noexcept;
  Betweenness& operator=(Betweenness&& other) noexcept;
  ~Betweenness();

  /// Removes a link, or a node with its links. At most once for each item.
  void remove(std::uint32_t item);

  /// The item stays in the network, but `highest` and `lowest` pass it over from now on.
  void spare(std::uint32_t item);

  // Each answer is valid until the next call of `values`, `highest` or `lowest`.

  /// By item; 0 for those removed.
  std::span<const double> values();

  /// The items tied for the extreme value, ascending, of those neither removed nor spared.
  /// Faster than `values`, since most comparisons are settled in single precision.
  std::span<const std::uint32_t> highest();
  std::span<const std::uint32_t> lowest();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace holdfast
