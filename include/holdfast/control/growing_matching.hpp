// A maximum matching of the bipartite copy, kept while links arrive. An attack is run through it
// backwards.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "holdfast/control/drivers.hpp"
#include "holdfast/graph/network.hpp"

namespace holdfast {

class GrowingMatching {
 public:
  /// Has room for each of the network's links once, and starts with none.
  explicit GrowingMatching(const Network& network);

  /// Takes all links out again, in O(N).
  void clear();

  /// Puts in one of the network's links: both arcs, if it is undirected.
  void insert(Link link);

  /// The size of a maximum matching of the links that are in. The searching is done here, so ask
  /// only at the steps that matter.
  Node size();

  /// One such matching.
  Matching matching();

 private:
  /// Node n is vertex 2n as a tail and 2n + 1 as a head.
  struct Vertex {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t scanned = 0;
    std::uint32_t mate = kNone;
    std::uint32_t root = kNone;
    std::uint32_t parent = kNone;
    std::uint32_t next = kNone;
    bool queued = false;
  };
  struct Queue {
    std::vector<std::uint32_t> items;
    std::size_t front = 0;
  };

  void insert_arc(std::uint32_t tail, std::uint32_t head);
  void wake(std::uint32_t vertex);
  void attach(std::uint32_t vertex, std::uint32_t parent);
  void scan_next(Queue& queue);
  void augment(std::uint32_t first, std::uint32_t second);

  bool directed_;
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> neighbours_;
  std::array<Queue, 2> queues_;
  std::vector<std::uint32_t> orphans_;
  Node size_ = 0;
};

}  // namespace holdfast
