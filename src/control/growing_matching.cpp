#include "holdfast/control/growing_matching.hpp"

#include <utility>

namespace holdfast {

GrowingMatching::GrowingMatching(const Network& network)
    : directed_(network.directed), vertices_(std::size_t{2} * network.nodes) {
  for (const auto [tail, head] : network.links) {
    ++vertices_[2 * tail].end;
    ++vertices_[2 * head + 1].end;
    if (directed_ || tail == head) continue;
    ++vertices_[2 * head].end;
    ++vertices_[2 * tail + 1].end;
  }
  std::uint32_t slots = 0;
  for (Vertex& vertex : vertices_) vertex.begin = std::exchange(slots, slots + vertex.end);
  neighbours_.resize(slots);
  clear();
}

void GrowingMatching::clear() {
  for (std::uint32_t index = 0; index < vertices_.size(); ++index) {
    const std::uint32_t begin = vertices_[index].begin;
    vertices_[index] = {begin, begin, begin, kNone, index};
  }
  for (Queue& queue : queues_) {
    queue.items.clear();
    queue.front = 0;
  }
  size_ = 0;
}

void GrowingMatching::insert(Link link) {
  insert_arc(2 * link.tail, 2 * link.head + 1);
  if (!directed_ && link.tail != link.head) insert_arc(2 * link.head, 2 * link.tail + 1);
}

void GrowingMatching::insert_arc(std::uint32_t tail, std::uint32_t head) {
  neighbours_[vertices_[tail].end++] = head;
  neighbours_[vertices_[head].end++] = tail;
  if (vertices_[tail].root != kNone) wake(tail);
  if (vertices_[head].root != kNone) wake(head);
}

void GrowingMatching::wake(std::uint32_t vertex) {
  if (!std::exchange(vertices_[vertex].queued, true)) queues_[vertex & 1].items.push_back(vertex);
}

void GrowingMatching::attach(std::uint32_t vertex, std::uint32_t parent) {
  Vertex& child = vertices_[vertex];
  child.root = vertices_[parent].root;
  child.parent = parent;
  child.next = std::exchange(vertices_[child.root].next, vertex);
  child.scanned = child.begin;
  wake(vertex);
}

void GrowingMatching::scan_next(Queue& queue) {
  const std::uint32_t index = queue.items[queue.front++];
  if (queue.front == queue.items.size()) {
    queue.items.clear();
    queue.front = 0;
  }
  Vertex& vertex = vertices_[index];
  vertex.queued = false;
  if (vertex.root == kNone) return;
  while (vertex.scanned < vertex.end) {
    const std::uint32_t other = neighbours_[vertex.scanned++];
    if (vertices_[other].root != kNone) return augment(index, other);
    const std::uint32_t beyond = vertices_[other].mate;
    if (vertices_[beyond].root == kNone) attach(beyond, index);
  }
}

void GrowingMatching::augment(std::uint32_t first, std::uint32_t second) {
  ++size_;
  orphans_.clear();
  for (const std::uint32_t end : {first, second}) {
    for (std::uint32_t at = vertices_[end].root; at != kNone; at = vertices_[at].next) {
      vertices_[at].root = kNone;
      if (vertices_[at].mate != kNone) orphans_.push_back(vertices_[at].mate);
    }
  }
  for (auto [at, partner] : {std::pair{first, second}, std::pair{second, first}}) {
    while ((partner = std::exchange(vertices_[at].mate, partner)) != kNone) {
      at = vertices_[at].parent;
      vertices_[partner].mate = at;
    }
  }
  for (const std::uint32_t orphan : orphans_) {
    const Vertex& vertex = vertices_[orphan];
    for (std::uint32_t slot = vertex.begin; slot < vertex.end; ++slot) {
      const std::uint32_t other = neighbours_[slot];
      if (vertices_[other].root == kNone) continue;
      if (vertex.root == kNone) {
        attach(vertex.mate, other);
        break;
      }
      vertices_[other].scanned = vertices_[other].begin;
      wake(other);
    }
  }
}

Node GrowingMatching::size() {
  for (std::size_t side = 0; !queues_[0].items.empty() && !queues_[1].items.empty(); side ^= 1) {
    scan_next(queues_[side]);
  }
  return size_;
}

Matching GrowingMatching::matching() {
  const std::size_t nodes = vertices_.size() / 2;
  Matching result{std::vector<Node>(nodes, kNone), std::vector<Node>(nodes, kNone), size()};
  for (Node tail = 0; tail < nodes; ++tail) {
    const std::uint32_t mate = vertices_[std::size_t{2} * tail].mate;
    if (mate == kNone) continue;
    result.head_of[tail] = mate / 2;
    result.tail_of[mate / 2] = tail;
  }
  return result;
}

}  // namespace holdfast
