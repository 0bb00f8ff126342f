#pragma once

#include <cstdint>
#include <utility>

#include "control/cover.hpp"

namespace holdfast {

/// A breadth-first search for a way to set an open vertex free: some other open vertex must take
/// its mate, and so on, until a free one does.
class Search {
 public:
  struct Visit {
    Vertex vertex;
    Vertex mate;
    std::uint32_t from;  ///< The visit whose mate this vertex would take.
  };

  /// `visits` has room for one side's vertices and one more.
  Search(CoverView cover, Vertex start, Visit* visits)
      : first_(visits), next_(visits), end_(visits), found_(cover.in_tree(start)) {
    VertexState& state = cover.vertices[start];
    *visits = {start, state.mate, 0};
    state.tag *= static_cast<Vertex>(found_);
    end_ += static_cast<int>(!found_);
  }

  bool found() const { return found_; }
  std::uint32_t arcs_scanned() const { return arcs_; }

  /// Returns false once there is no way.
  bool step(CoverView cover) {
    const auto from = static_cast<std::uint32_t>(next_ - first_);
    const VertexState mate = cover.vertices[next_++->mate];
    if (next_ + 2 < end_)
      __builtin_prefetch(cover.neighbours + cover.vertices[next_[2].mate].begin);
    arcs_ += mate.end - mate.begin;
    // The newest neighbours are the likeliest to be free still.
    for (std::uint32_t slot = mate.end; slot-- > mate.begin;) {
      const Vertex vertex = cover.neighbours[slot];
      const VertexState state = cover.vertices[vertex];
      *end_ = {vertex, state.mate, from};
      if (cover.is_free[state.tag] != 0) return found_ = true;
      __builtin_prefetch(cover.vertices + state.mate);
      end_ += state.tag != kCovered ? 1 : 0;
      cover.vertices[vertex].tag = kCovered;
    }
    return next_ != end_;
  }

  /// Leaves the cover as it was.
  void abandon(CoverView cover) const {
    for (const Visit* visit = first_; visit != end_; ++visit) {
      cover.vertices[visit->vertex].tag = kOpen;
    }
  }

  /// After a failure. The visited vertices are the only open neighbours of their mates, so they can
  /// take those mates' places in the cover.
  void take_over_cover(CoverView cover) const {
    for (const Visit* visit = first_; visit != end_; ++visit) {
      cover.vertices[visit->mate].tag = kOpen;
    }
  }

  /// After a success. Shifts the matching along the path; the start is left for the caller to
  /// match.
  void release_start(CoverView cover) const {
    abandon(cover);
    const Vertex root = cover.vertices[end_->vertex].tag;
    cover.is_free[root] = 0;
    for (Vertex vertex = end_->vertex, mate = end_->mate; vertex != root;) {
      vertex = cover.parents[vertex];
      cover.vertices[mate].mate = vertex;
      std::swap(mate, cover.vertices[vertex].mate);
    }
    for (const Visit* visit = end_; visit != first_; visit = first_ + visit->from) {
      const Vertex mate = first_[visit->from].mate;
      cover.vertices[visit->vertex].mate = mate;
      cover.vertices[mate].mate = visit->vertex;
    }
  }

 private:
  Visit* first_;
  Visit* next_;
  Visit* end_;  ///< Once found, it points at the visit that touched a tree.
  bool found_;
  std::uint32_t arcs_ = 0;
};

}  // namespace holdfast
