#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "control/cover.hpp"
#include "holdfast/graph/network.hpp"

namespace holdfast {

/// Alternating trees around the free vertices of one side. They are only a shortcut: a search ends
/// at the first tree that it touches, not at the free vertex itself. So they need not be complete,
/// and a tree just lapses when its root is matched. They grow by as much as long searches cost.
class Forest {
 public:
  /// The side's vertices are [first, first + count).
  Forest(Vertex first, Node count) : first_(first), count_(count) {}

  void clear() {
    front_ = back_ = 0;
    credit_ = 0;
  }

  bool growing() const { return front_ < back_; }

  /// Lets trees grow along new arcs. `own` is the end that lies on this side.
  void notice(CoverView cover, std::span<const Link> arcs, Node Link::*own, Node Link::*far);

  /// Scans about that many more arcs.
  void grow(CoverView cover, std::int64_t arcs);

 private:
  void replant(CoverView cover);
  void grow_some(CoverView cover);
  bool crowded() const { return back_ > std::size_t{2} * count_; }

  Vertex first_;
  Node count_;
  std::vector<Vertex> queue_;
  std::size_t front_ = 0;
  std::size_t back_ = 0;
  std::int64_t credit_ = 0;
  std::vector<Link> offers_;  ///< A vertex in a tree, and one that may join it.
};

}  // namespace holdfast
