#include "control/forest.hpp"

#include <algorithm>

namespace holdfast {

void Forest::notice(CoverView cover, std::span<const Link> arcs, Node Link::*own, Node Link::*far) {
  if (back_ + arcs.size() > std::size_t{2} * count_) return;
  std::size_t back = back_;
  for (const Link& arc : arcs) {
    queue_[back] = arc.*own;
    back += static_cast<int>(cover.in_tree(arc.*own)) & static_cast<int>(!cover.is_open(arc.*far));
  }
  back_ = back;
}

void Forest::grow(CoverView cover, std::int64_t arcs) {
  const std::int64_t replanting = count_ / 4;
  credit_ += arcs;
  if (!growing() || crowded()) {
    if (credit_ < replanting) return;
    credit_ -= replanting;
    replant(cover);
  }
  while (credit_ > 0 && growing() && !crowded()) grow_some(cover);
  credit_ = std::min(credit_, replanting);
}

void Forest::replant(CoverView cover) {
  queue_.resize(std::size_t{3} * count_ + 1);
  Vertex* queue = queue_.data();
  std::size_t back = 0;
  for (Vertex vertex = first_, end = first_ + count_; vertex < end; ++vertex) {
    VertexState& state = cover.vertices[vertex];
    const std::uint32_t free = cover.is_free[vertex];
    state.tag = std::max(free * vertex, std::min(state.tag, kOpen));
    queue[back] = vertex;
    back += free & static_cast<std::uint32_t>(state.end > state.begin);
  }
  front_ = 0;
  back_ = back;
}

// Three passes over a few dozen vertices, with no branch that depends on what memory returns.
void Forest::grow_some(CoverView cover) {
  std::size_t arcs = 0;
  for (const std::size_t stop = std::min(back_, front_ + 64); front_ < stop; ++front_) {
    const Vertex vertex = queue_[front_];
    const VertexState state = cover.vertices[vertex];
    const std::uint32_t degree = cover.is_free[state.tag] * (state.end - state.begin);
    if (offers_.size() < arcs + degree + kRowSlack) offers_.resize(2 * (arcs + degree + kRowSlack));
    Link* offers = offers_.data() + arcs;
    const Vertex* row = cover.neighbours + state.begin;
    for (std::uint32_t slot = 0; slot < kRowSlack; ++slot) offers[slot] = {vertex, row[slot]};
    for (std::uint32_t slot = kRowSlack; slot < degree; ++slot) offers[slot] = {vertex, row[slot]};
    arcs += degree;
  }
  credit_ -= static_cast<std::int64_t>(arcs);

  Link* offers = offers_.data();
  std::size_t kept = 0;
  for (const auto [parent, neighbour] : std::span(offers, arcs)) {
    const VertexState& state = cover.vertices[neighbour];
    __builtin_prefetch(cover.vertices + state.mate);
    offers[kept] = {parent, state.mate};
    kept += state.tag == kCovered ? 1 : 0;
  }

  Vertex* queue = queue_.data();
  std::size_t back = back_;
  for (const auto [parent, child] : std::span(offers, kept)) {
    const std::uint32_t joins = cover.is_free[cover.vertices[child].tag] ^ 1U;
    const Vertex target = joins * child;  // Vertex 0 is a scratch cell.
    cover.vertices[target].tag = cover.vertices[parent].tag;
    cover.parents[target] = parent;
    queue[back] = child;
    back += joins;
  }
  back_ = back;
}

}  // namespace holdfast
