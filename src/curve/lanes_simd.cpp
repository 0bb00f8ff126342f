// Small networks are bound by branch misses, so here nothing branches on the data. Each bit of a
// vector is one stored step of one order, and each vertex or arc has a vector of flags. A leaf can
// always be matched to its neighbour (Karp and Sipser 1981): one sweep of that rule solves the
// hanging trees, and a few more usually solve the 2-core. Augmenting paths settle what is left.
#include <algorithm>
#include <bit>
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

/// Solves one block: kLaneSteps steps of kWords orders.
class LaneSolver {
 public:
  LaneSolver(const LaneGraph& graph, std::vector<LaneRow>& scratch, std::int64_t budget)
      : graph_(graph),
        row_start_(graph.row_start.data()),
        ends_(graph.ends.data()),
        tails_(graph.core_tails),
        core_(graph.core_vertices()),
        arcs_(graph.core_links.size()),
        budget_(budget) {
    const std::size_t rows = graph.vertices + 1 + 3 * (arcs_ + core_);
    scratch.resize(std::max(scratch.size(), rows * kWords / kLaneOrders + 1));
    used_ = reinterpret_cast<Flags*>(scratch.data());
    present_ = used_ + graph.vertices + 1;
    matched_ = present_ + arcs_;
    in_tree_ = matched_ + arcs_;
    reached_ = in_tree_ + arcs_;
    free_ = reached_ + core_;
    heads_before_ = free_ + core_;
  }

  /// The rows of flags that come back hold, between them, one flag for each matched arc. Returns
  /// nothing if the budget ran out.
  std::span<Flags> solve(const LaneRow* lifetimes, std::size_t first_order, std::uint32_t step) {
    const hn::RebindToSigned<Words> whole;
    const auto presence = [&](LinkId link) HWY_ATTR {
      const auto life = hn::BitCast(whole, hn::Load(Words{}, &lifetimes[link].words[first_order]));
      const auto left = life - hn::Set(whole, static_cast<std::int32_t>(step));
      const auto shift = hn::Min(hn::Max(left, hn::Zero(whole)), hn::Set(whole, kLaneSteps - 1));
      const Flags gone = hn::Set(Words{}, ~0U) << hn::BitCast(Words{}, shift);
      return hn::BitCast(Words{}, hn::VecFromMask(whole, left > shift)) | hn::Not(gone);
    };
    Flags* const used = used_;
    std::fill_n(used, graph_.vertices + 1, no_flags());
    for (const auto [link, parent, child] : graph_.twigs) {
      used[parent] |= but(presence(link), used[child]);
    }
    budget_ -= static_cast<std::int64_t>(graph_.twigs.size() + arcs_);
    if (arcs_ > 0) {
      for (std::size_t arc = 0; arc < arcs_; ++arc)
        present_[arc] = presence(graph_.core_links[arc]);
      // A core arc is counted at its tail alone.
      std::copy(used + tails_, used + core_, heads_before_);
      if (match_leaves()) match_the_rest();
      std::copy_n(heads_before_, core_ - tails_, used + tails_);
    }
    return {used, budget_ < 0 ? 0 : graph_.vertices + 1};
  }

 private:
  std::span<const LaneGraph::End> row(std::uint32_t vertex) const {
    return {ends_ + row_start_[vertex], ends_ + row_start_[vertex + 1]};
  }

  bool spend_sweep() { return (budget_ -= static_cast<std::int64_t>(arcs_)) >= 0; }

  /// Returns whether any arc is left with both ends unused. Matching a leaf makes new leaves only
  /// on its own side, so each side comes to rest on its own.
  bool match_leaves() {
    std::array<bool, 2> at_rest{};
    for (std::uint32_t sweep = 0; !at_rest[0] || !at_rest[1]; ++sweep) {
      const std::uint32_t side = sweep % 2;
      if (at_rest[side]) continue;
      if (!spend_sweep()) return false;
      const auto [changed, left] = side == 0 ? sweep_leaves(0, tails_, sweep % 4 < 2)
                                             : sweep_leaves(tails_, core_, sweep % 4 < 2);
      if (!any(left)) return false;
      at_rest[side] = !any(changed & left);
    }
    return true;
  }

  /// Returns the lanes that changed, and those where a vertex may still have an arc to use.
  HWY_INLINE std::array<Flags, 2> sweep_leaves(std::uint32_t begin, std::uint32_t end,
                                               bool forwards) {
    Flags* const used = used_;
    const Flags* const present = present_;
    Flags changed = no_flags();
    Flags left = no_flags();
    for (std::uint32_t turn = begin; turn < end; ++turn) {
      const std::uint32_t vertex = forwards ? turn : end - 1 - (turn - begin);
      const auto ends = row(vertex);
      Flags one = no_flags();
      Flags two = no_flags();
      for (const auto [arc, far] : ends) {
        const Flags usable = but(present[arc], used[far]);
        two |= one & usable;
        one |= usable;
      }
      const Flags taken = used[vertex];
      const Flags leaf = but(one, two | taken);
      for (const auto [arc, far] : ends) used[far] |= leaf & present[arc];
      used[vertex] = taken | leaf;
      left |= but(two, taken);
      changed |= leaf;
    }
    return {changed, left};
  }

  void match_the_rest() {
    for (std::uint32_t vertex = 0; vertex < core_; ++vertex) free_[vertex] = hn::Not(used_[vertex]);
    for (std::uint32_t tail = 0; tail < tails_; ++tail) {
      for (const auto [arc, head] : row(tail)) {
        present_[arc] = but(present_[arc], used_[tail] | used_[head]);
        matched_[arc] = present_[arc] & free_[tail] & free_[head];
        free_[tail] ^= matched_[arc];
        free_[head] ^= matched_[arc];
      }
    }
    while (grow_trees()) augment();
    for (std::uint32_t tail = 0; tail < tails_; ++tail) used_[tail] = hn::Not(free_[tail]);
  }

  /// Grows disjoint alternating trees from the free tails. Returns whether any met a free head.
  bool grow_trees() {
    Flags* const reached = reached_;
    std::copy_n(free_, tails_, reached);
    std::fill(reached + tails_, reached + core_, no_flags());
    std::fill_n(in_tree_, arcs_, no_flags());
    Flags found = no_flags();
    for (bool forwards = true; spend_sweep(); forwards = !forwards) {
      Flags changed = no_flags();
      for (std::uint32_t turn = tails_; turn < core_; ++turn) {
        const std::uint32_t head = forwards ? turn : core_ - 1 - (turn - tails_);
        const auto ends = row(head);
        Flags now = reached[head];
        for (const auto [arc, tail] : ends) {
          const Flags joins = but(present_[arc] & reached[tail], now);
          in_tree_[arc] |= joins;
          now |= joins;
        }
        for (const auto [arc, tail] : ends) reached[tail] |= now & matched_[arc];
        changed |= now ^ reached[head];
        found |= now & free_[head];
        reached[head] = now;
      }
      if (!any(but(changed, found))) return any(found);
    }
    return false;
  }

  /// Each free head takes its parent, whose old head is then free and does the same, up to the
  /// root. A tail gives way only once, so where two paths meet the later one just stops.
  void augment() {
    for (bool forwards = true; spend_sweep(); forwards = !forwards) {
      Flags changed = no_flags();
      for (std::uint32_t turn = 0; turn < tails_; ++turn) {
        const std::uint32_t tail = forwards ? turn : tails_ - 1 - turn;
        const auto ends = row(tail);
        Flags taken = no_flags();
        for (const auto [arc, head] : ends) taken |= in_tree_[arc] & free_[head];
        Flags unclaimed = taken;
        for (const auto [arc, head] : ends) {
          const Flags enters = in_tree_[arc] & free_[head] & unclaimed;
          const Flags moves = enters | (matched_[arc] & taken);
          unclaimed ^= enters;
          matched_[arc] ^= moves;
          free_[head] ^= moves;
          in_tree_[arc] = but(in_tree_[arc], taken);
        }
        free_[tail] = but(free_[tail], taken);
        changed |= taken;
      }
      if (!any(changed)) return;
    }
  }

  const LaneGraph& graph_;
  const std::uint32_t* row_start_;
  const LaneGraph::End* ends_;
  std::uint32_t tails_;
  std::uint32_t core_;
  std::size_t arcs_;
  std::int64_t budget_;
  Flags* used_;  // By vertex, as are `reached_` and `free_`; the next three are by core arc.
  Flags* present_;
  Flags* matched_;
  Flags* in_tree_;
  Flags* reached_;
  Flags* free_;
  Flags* heads_before_;
};

/// Counts each lane's flags with full adders. digits[k] becomes bit k of all the counts; returns
/// how many digits there are.
std::size_t count_flags(std::span<Flags> rows, std::uint32_t* digits) {
  std::size_t digit = 0;
  for (std::size_t count = rows.size(); count > 0; count /= 2) {
    Flags sum = count % 2 == 0 ? no_flags() : rows[count - 1];
    for (std::size_t pair = 0; pair < count / 2; ++pair) {
      const Flags first = rows[2 * pair];
      const Flags odd = first ^ rows[2 * pair + 1];
      rows[pair] = but(first, odd) | (sum & odd);
      sum ^= odd;
    }
    hn::StoreU(sum, Words{}, digits + kWords * digit++);
  }
  return digit;
}

/// Writes the driver counts of one order at kLaneSteps steps.
HWY_INLINE void write_drivers(const std::uint32_t* digits, std::size_t digit_count,
                              const std::uint32_t* counted, std::uint32_t* drivers) {
  constexpr std::size_t kVectors = kLaneSteps / kWords;
  std::array<Flags, kVectors> sizes;
  sizes.fill(no_flags());
  const Flags bit = hn::Set(Words{}, 1) << hn::Iota(Words{}, 0);
  for (std::size_t digit = digit_count; digit-- > 0;) {
    Flags word = hn::Set(Words{}, digits[kWords * digit]);
    for (Flags& size : sizes) {
      size = size + size - hn::VecFromMask(Words{}, hn::TestBit(word, bit));
      word = hn::ShiftRight<kWords>(word);
    }
  }
  for (std::size_t at = 0; at < kVectors; ++at) {
    const Flags unmatched = hn::LoadU(Words{}, counted + at * kWords) - sizes[at];
    hn::StoreU(hn::Max(unmatched, hn::Set(Words{}, 1)), Words{}, drivers + at * kWords);
  }
}

bool solve_lanes(const LaneGraph& graph, LaneBatch& batch, std::int64_t budget,
                 std::uint32_t* drivers) {
  LaneSolver solver(graph, batch.scratch, budget / static_cast<std::int64_t>(kWords));
  const auto steps = static_cast<std::uint32_t>(batch.counted.size());
  std::array<std::uint32_t, 32 * kWords> digits;
  for (std::size_t first = 0; first < batch.orders; first += kWords) {
    for (std::uint32_t step = 0; step < steps; step += kLaneSteps) {
      const std::span<Flags> rows = solver.solve(batch.lifetimes.data(), first, step);
      if (rows.empty()) return false;
      const std::size_t digit_count = count_flags(rows, digits.data());
      const std::uint32_t count = std::min(kLaneSteps, steps - step);
      std::array<std::uint32_t, kLaneSteps> counted{};
      std::copy_n(&batch.counted[step], count, counted.begin());
      for (std::size_t order = first; order < std::min(batch.orders, first + kWords); ++order) {
        std::uint32_t* out = drivers + order * steps + step;
        std::array<std::uint32_t, kLaneSteps> last;
        const bool whole = count == kLaneSteps;
        write_drivers(&digits[order - first], digit_count, counted.data(),
                      whole ? out : last.data());
        if (!whole) std::copy_n(last.begin(), count, out);
      }
    }
  }
  return true;
}

}  // namespace holdfast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holdfast {

HWY_EXPORT(solve_lanes);

bool lane_drivers(const LaneGraph& graph, LaneBatch& batch, std::int64_t budget,
                  std::uint32_t* drivers) {
  return HWY_DYNAMIC_DISPATCH(solve_lanes)(graph, batch, budget, drivers);
}

}  // namespace holdfast
#endif
