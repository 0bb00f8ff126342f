// Small networks are bound by branch misses, so here nothing branches on one lane's data. Each bit
// of a vector is one stored step of one order, and each vertex or edge has a vector of flags. A
// leaf can always be matched to its neighbour (Karp and Sipser 1981): one sweep of that rule solves
// the hanging trees, and a few more usually solve the 2-core. Augmenting paths settle what is left.
#include <algorithm>
#include <cstring>
#include <span>

#include "curve/lanes.hpp"

// Vectors without a size cannot be array elements.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "curve/lanes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holdfast::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint32_t, kLaneOrders>;
using Flags = hn::Vec<Words>;
constexpr std::size_t kWords = hn::MaxLanes(Words{});

HWY_INLINE Flags no_flags() { return hn::Zero(Words{}); }
HWY_INLINE Flags but(Flags flags, Flags unwanted) { return hn::AndNot(unwanted, flags); }
HWY_INLINE bool any(Flags flags) { return !hn::AllTrue(Words{}, flags == no_flags()); }

HWY_INLINE bool spend(LaneBatch& batch, std::size_t vectors) {
  return (batch.budget -= static_cast<std::int64_t>(vectors * kWords)) >= 0;
}

/// Matches what the leaves' rule left of the core, as arcs from tails to heads.
class Augmenter {
 public:
  static std::size_t rows(const LaneGraph& graph) {
    return 6 * graph.core.size() + std::size_t{4} * graph.core_vertices();
  }

  Augmenter(const LaneGraph& graph, LaneBatch& batch, Flags* space)
      : graph_(graph),
        batch_(batch),
        heads_(graph.directed ? 0 : graph.core_vertices()),
        vertices_(heads_ + graph.core_vertices()),
        free_(space),
        marked_(free_ + vertices_),
        flags_(reinterpret_cast<ArcFlags*>(marked_ + vertices_)) {
    batch.arcs.resize(2 * graph.core.size() + 1);
  }

  void match(const Flags* gone, Flags* unused) {
    match_greedily(gone, unused);
    while (grow_trees()) augment();
    for (std::uint32_t vertex = 0; vertex < graph_.core_vertices(); ++vertex) {
      unused[vertex] &= free_[vertex];
    }
  }

 private:
  struct ArcFlags {
    Flags present;
    Flags matched;
    Flags in_tree;
  };

  void match_greedily(const Flags* gone, const Flags* unused) {
    Flags* const free = free_;
    std::fill_n(free, vertices_, hn::Not(no_flags()));
    Link* const arcs = batch_.arcs.data();
    std::size_t count = 0;
    for (const auto& [link, tail, head] : graph_.core) {
      const Flags present = but(unused[tail] & unused[head], *gone++);
      const std::size_t anywhere = any(present) ? 1 : 0;
      flags_[count].present = present;
      arcs[count] = {tail, heads_ + head};
      count += anywhere;
      if (heads_ == 0) continue;
      flags_[count].present = present;
      arcs[count] = {head, heads_ + tail};
      count += anywhere;
    }
    arcs_ = {arcs, count};
    sweep(true, [&](Node tail, Node head, ArcFlags& arc) HWY_ATTR {
      arc.matched = arc.present & free[tail] & free[head];
      free[tail] ^= arc.matched;
      free[head] ^= arc.matched;
    });
  }

  template <class Visit>
  HWY_INLINE bool sweep(bool forwards, const Visit& visit) {
    const std::span arcs = arcs_;
    ArcFlags* const flags = flags_;
    if (forwards) {
      for (std::size_t at = 0; at < arcs.size(); ++at)
        visit(arcs[at].tail, arcs[at].head, flags[at]);
    } else {
      for (std::size_t at = arcs.size(); at-- > 0;) visit(arcs[at].tail, arcs[at].head, flags[at]);
    }
    return spend(batch_, arcs.size());
  }

  /// Grows disjoint alternating trees from the free tails. Returns whether any met a free head.
  bool grow_trees() {
    const Flags* const free = free_;
    Flags* const reached = marked_;
    Flags tail_wanting = no_flags();
    Flags head_wanting = no_flags();
    sweep(true, [&](Node tail, Node head, ArcFlags& arc) HWY_ATTR {
      reached[tail] = free[tail];
      reached[head] = arc.in_tree = no_flags();
      tail_wanting |= arc.present & free[tail];
      head_wanting |= arc.present & free[head];
    });
    Flags found = no_flags();
    Flags growing = tail_wanting & head_wanting;
    for (bool forwards = false; any(but(growing, found)); forwards = !forwards) {
      Flags changed = no_flags();
      const bool affordable = sweep(forwards, [&](Node tail, Node head, ArcFlags& arc) HWY_ATTR {
        const Flags from = reached[tail];
        const Flags to = reached[head];
        const Flags joins = but(arc.present & from, to);
        const Flags follows = but(arc.matched & to, from);
        arc.in_tree |= joins;
        reached[tail] = from | follows;
        reached[head] = to | joins;
        found |= joins & free[head];
        changed |= joins | follows;
      });
      if (!affordable) return false;
      growing &= changed;
    }
    return any(found);
  }

  /// Each free head takes its parent, whose old head is then free and does the same, up to the
  /// root. A tail gives way only once, so where two paths meet the later one just stops.
  void augment() {
    Flags* const free = free_;
    Flags* const taken = marked_;
    std::fill_n(taken, vertices_, no_flags());
    for (bool forwards = true;; forwards = !forwards) {
      Flags changed = no_flags();
      sweep(forwards, [&](Node tail, Node head, ArcFlags& arc) HWY_ATTR {
        const Flags given = taken[tail];
        const Flags enters = but(arc.in_tree & free[head], given);
        const Flags moves = enters | but(arc.matched & given, arc.in_tree);
        taken[tail] = given | enters;
        arc.matched ^= moves;
        free[head] ^= moves;
        changed |= moves;
      });
      if (!any(changed)) break;
    }
    for (std::uint32_t vertex = 0; vertex < vertices_; ++vertex) {
      free[vertex] = but(free[vertex], taken[vertex]);
    }
  }

  const LaneGraph& graph_;
  LaneBatch& batch_;
  std::uint32_t heads_;  ///< What is added to a vertex's number for its copy as a head.
  std::uint32_t vertices_;
  Flags* free_;
  Flags* marked_;
  ArcFlags* flags_;
  std::span<const Link> arcs_;
};

/// Applies the leaves' rule to the core, sweeping only the vertices that some lane has not settled.
class LeafSweeper {
 public:
  LeafSweeper(const LaneGraph& graph, const Flags* gone, Flags* unused)
      : row_start_(graph.row_start.data()),
        ends_(graph.ends.data()),
        gone_(gone),
        unused_(unused) {}

  /// Returns whether any edge is left with both ends unused.
  HWY_INLINE bool run(const LaneGraph& graph, LaneBatch& batch) {
    batch.unsettled.resize(graph.core_vertices());
    std::uint32_t* const all = batch.unsettled.data();
    for (std::uint32_t vertex = 0; vertex < graph.core_vertices(); ++vertex) all[vertex] = vertex;
    std::span twos(all, all + graph.group_start[1]);
    std::span threes(all + graph.group_start[1], all + graph.group_start[2]);
    std::span others(all + graph.group_start[2], all + graph.group_start[3]);
    do {
      changed_ = left_ = no_flags();
      if (!spend(batch, 2 * twos.size() + 3 * threes.size())) return false;
      sweep<2>(twos);
      sweep<3>(threes);
      if (!spend(batch, 2 * sweep<std::dynamic_extent>(others))) return false;
    } while (any(changed_ & left_));
    return any(left_);
  }

 private:
  /// Returns how many ends it looked at. The next sweep will run the other way.
  template <std::size_t kDegree>
  HWY_INLINE std::size_t sweep(std::span<std::uint32_t>& unsettled) {
    std::size_t kept = 0;
    std::size_t seen = 0;
    for (const std::uint32_t vertex : unsettled) {
      const std::span<const LaneGraph::End, kDegree> ends(ends_ + row_start_[vertex],
                                                          ends_ + row_start_[vertex + 1]);
      Flags one = but(unused_[ends[0].far], gone_[ends[0].edge]);
      Flags two = no_flags();
      for (const auto& [edge, far] : ends.subspan(1)) {
        const Flags usable = but(unused_[far], gone_[edge]);
        two |= one & usable;
        one |= usable;
      }
      const Flags unused = unused_[vertex];
      const Flags leaf = but(one & unused, two);
      for (const auto& [edge, far] : ends) unused_[far] = but(unused_[far], but(leaf, gone_[edge]));
      unused_[vertex] = unused ^ leaf;
      const Flags open = two & unused;
      changed_ |= leaf;
      left_ |= open;
      unsettled[kept] = vertex;
      kept += any(open) ? 1 : 0;
      seen += ends.size();
    }
    unsettled = unsettled.first(kept);
    std::ranges::reverse(unsettled);
    return seen;
  }

  const std::uint32_t* row_start_;
  const LaneGraph::End* ends_;
  const Flags* gone_;
  Flags* unused_;
  Flags changed_ = no_flags();
  Flags left_ = no_flags();
};

/// Adds up each lane's flags with full adders: returns the sum's lowest bit, and leaves count / 2
/// rows of carries.
HWY_INLINE Flags add_rows(const Flags* rows, std::size_t count, Flags* carries) {
  Flags sum = count % 2 == 0 ? no_flags() : rows[count - 1];
  for (std::size_t pair = 0; pair < count / 2; ++pair) {
    const Flags first = rows[2 * pair];
    const Flags odd = first ^ rows[2 * pair + 1];
    carries[pair] = but(first, odd) | (sum & odd);
    sum ^= odd;
  }
  return sum;
}

/// Bit k of every lane's shortfall: how far its matching is from using all numbered vertices.
struct Digits {
  std::array<Flags, 34> bits;
  std::size_t count = 0;
};

/// Solves kBlockSteps steps of kWords orders.
void solve_block(const LaneGraph& graph, LaneBatch& batch, std::size_t first_order,
                 std::uint32_t step, Digits& digits) {
  const std::size_t core = graph.core_vertices();
  auto* const before = reinterpret_cast<Flags*>(batch.flags.data());
  Flags* const unused = before + core;
  Flags* const gone = unused + graph.vertices + 1;
  const LaneRow* const lifetimes = batch.lifetimes.data();
  const Flags first = hn::Set(Words{}, step);
  const Flags last = hn::Set(Words{}, step + kBlockSteps);
  const auto absence = [&](LinkId link) HWY_ATTR {
    const Flags lifetime = hn::Load(Words{}, &lifetimes[link].words[first_order]);
    return hn::Set(Words{}, ~0U) << (hn::Min(hn::Max(lifetime, first), last) - first);
  };

  std::fill_n(unused, graph.vertices + 1, hn::Not(no_flags()));
  for (const auto& [link, parent, child] : graph.twigs) {
    unused[parent] = but(unused[parent], but(unused[child], absence(link)));
  }
  spend(batch, graph.twigs.size() + graph.core.size() + graph.vertices);
  if (core > 0) {
    Flags* edge = gone;
    for (const LaneGraph::Edge& each : graph.core) *edge++ = absence(each.link);
    std::copy_n(unused, core, before);
    if (LeafSweeper(graph, gone, unused).run(graph, batch))
      Augmenter(graph, batch, edge).match(gone, unused);
  }

  // A match with a child takes two vertices, so each parent counts twice; in the core, once before
  // and once after. A directed network's matching has half as many arcs as vertices.
  digits.bits[0] = add_rows(before, 2 * core, before);
  digits.count = graph.directed ? 0 : 1;
  std::copy(unused + core, unused + graph.vertices, unused);
  for (std::size_t rows = graph.vertices; rows > 0; rows /= 2) {
    digits.bits[digits.count++] = add_rows(before, rows, before);
  }
}

/// Writes one order's driver counts at a block's steps, and one more number. `least` is what they
/// would be without a shortfall, modulo 2^32.
HWY_INLINE void write_drivers(const Digits& digits, std::size_t order, const std::uint32_t* least,
                              std::uint32_t* drivers) {
  const hn::CappedTag<std::uint8_t, 32> bytes;
  constexpr std::size_t kBytes = hn::MaxLanes(bytes);
  std::array<Flags, 32 / kWords> unmatched;
  for (std::size_t at = 0; at < unmatched.size(); ++at) {
    unmatched[at] = hn::LoadU(Words{}, least + at * kWords);
  }
  for (std::size_t low = 0; low < digits.count; low += 8) {
    alignas(32) std::array<std::uint8_t, 32> shortfalls;
    for (std::size_t at = 0; at < shortfalls.size(); at += kBytes) {
      auto sum = hn::Zero(bytes);
      for (std::size_t digit = std::min(digits.count, low + 8); digit-- > low;) {
        std::uint32_t word = 0;
        std::memcpy(&word, reinterpret_cast<const std::uint32_t*>(&digits.bits[digit]) + order, 4);
        const std::uint64_t mask = word >> at;
        const auto set = hn::LoadMaskBits(bytes, reinterpret_cast<const std::uint8_t*>(&mask));
        sum = sum + sum - hn::VecFromMask(bytes, set);
      }
      hn::Store(sum, bytes, &shortfalls[at]);
    }
    for (std::size_t at = 0; at < unmatched.size(); ++at) {
      const auto part = hn::Load(hn::Rebind<std::uint8_t, Words>{}, &shortfalls[at * kWords]);
      unmatched[at] += hn::ShiftLeftSame(hn::PromoteTo(Words{}, part), static_cast<int>(low));
    }
  }
  for (std::size_t at = 0; at < unmatched.size(); ++at) {
    hn::StoreU(hn::Max(unmatched[at], hn::Set(Words{}, 1)), Words{}, drivers + at * kWords);
  }
}

bool solve_lanes(const LaneGraph& graph, LaneBatch& batch, std::uint32_t* drivers) {
  const auto steps = static_cast<std::uint32_t>(batch.counted.size());
  const std::size_t stride = steps + 32;
  const std::size_t rows =
      graph.core_vertices() + graph.vertices + graph.core.size() + Augmenter::rows(graph) + 4;
  batch.flags.resize(rows * kWords / kLaneOrders + 1);
  batch.curves.resize((kWords + 1) * stride);
  std::uint32_t* const least = &batch.curves[kWords * stride];
  const std::uint32_t most_matched = graph.vertices * (graph.directed ? 1 : 2);
  std::ranges::transform(batch.counted, least, [&](Node nodes) { return nodes - most_matched; });
  for (std::size_t first = 0; first < batch.orders; first += kWords) {
    const std::size_t orders = std::min(kWords, batch.orders - first);
    for (std::uint32_t step = 0; step < steps; step += kBlockSteps) {
      Digits digits;
      solve_block(graph, batch, first, step, digits);
      if (batch.budget < 0) return false;
      for (std::size_t order = 0; order < orders; ++order) {
        write_drivers(digits, order, least + step, &batch.curves[order * stride + step]);
      }
    }
    for (std::size_t order = 0; order < orders; ++order) {
      std::copy_n(&batch.curves[order * stride], steps, drivers + (first + order) * steps);
    }
  }
  return true;
}

}  // namespace holdfast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holdfast {

HWY_EXPORT(solve_lanes);

bool lane_drivers(const LaneGraph& graph, LaneBatch& batch, std::uint32_t* drivers) {
  return HWY_DYNAMIC_DISPATCH(solve_lanes)(graph, batch, drivers);
}

}  // namespace holdfast
#endif
