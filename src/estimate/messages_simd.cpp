#include <algorithm>

#include "estimate/messages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "estimate/messages_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holdfast::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A pass forwards leaves in `scratch` the product over the arcs before each; a pass backwards
/// multiplies it by the product over those after. Dividing instead would fail at a factor of 0.
HWY_INLINE void answer_vertex(MessageBoard& board, std::span<const Neighbour> arcs, bool count_arcs,
                              Message& sums) {
  const hn::CappedTag<float, kMessageLanes> d;
  const auto one = hn::Set(d, 1);
  const auto tiny = hn::Set(d, 1e-9F);  // Keeps a hub's products from turning subnormal, and slow.
  Message* messages = board.messages.data();
  Message* scratch = board.scratch.data();
  const Message* survival = board.survival.data();
  const std::uint8_t* kinds = board.kinds.data();
  for (std::size_t lane = 0; lane < kMessageLanes; lane += hn::Lanes(d)) {
    const auto arriving = [&](LinkId arc) HWY_ATTR {
      return hn::Mul(hn::Load(d, &survival[kinds[arc]].lanes[lane]),
                     hn::Load(d, &messages[arc].lanes[lane]));
    };
    auto before = one;
    for (std::size_t i = 0; i < arcs.size(); ++i) {
      hn::Store(before, d, &scratch[i].lanes[lane]);
      before = hn::Max(hn::Mul(before, hn::Sub(one, arriving(arcs[i].link))), tiny);
    }
    auto after = one;
    auto on_arcs = hn::Zero(d);
    for (std::size_t i = arcs.size(); i-- > 0;) {
      const auto offer = arriving(arcs[i].link);
      const auto answer = hn::Mul(hn::Load(d, &scratch[i].lanes[lane]), after);
      hn::Store(answer, d, &messages[arcs[i].link].lanes[lane]);
      on_arcs = hn::Add(on_arcs, hn::Mul(offer, answer));
      after = hn::Max(hn::Mul(after, hn::Sub(one, offer)), tiny);
    }
    const auto share = count_arcs ? hn::Add(before, on_arcs) : before;
    hn::Store(hn::Add(hn::Load(d, &sums.lanes[lane]), share), d, &sums.lanes[lane]);
  }
}

LaneSums answer_vertices(MessageBoard& board, std::span<const Node> vertices, bool count_arcs) {
  constexpr std::size_t kBlock = 64;  // So few terms lose nothing to single precision.
  constexpr std::size_t kAhead = 6;
  const bool beyond_cache = vertices.size() > 4096;
  LaneSums total{};
  for (std::size_t first = 0; first < vertices.size(); first += kBlock) {
    Message sums;
    for (std::size_t i = first; i < std::min(first + kBlock, vertices.size()); ++i) {
      if (beyond_cache && i + kAhead < vertices.size()) {
        for (const Neighbour& arc : board.adjacency[vertices[i + kAhead]]) {
          hwy::Prefetch(&board.messages[arc.link]);
        }
      }
      answer_vertex(board, board.adjacency[vertices[i]], count_arcs, sums);
    }
    for (std::size_t lane = 0; lane < kMessageLanes; ++lane) total[lane] += sums.lanes[lane];
  }
  return total;
}

}  // namespace holdfast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holdfast {

HWY_EXPORT(answer_vertices);

LaneSums answer_messages(MessageBoard& board, std::span<const Node> vertices, bool count_arcs) {
  return HWY_DYNAMIC_DISPATCH(answer_vertices)(board, vertices, count_arcs);
}

}  // namespace holdfast
#endif
