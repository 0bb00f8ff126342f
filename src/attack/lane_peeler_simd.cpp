// Each removal makes three passes over the whole shell, without a branch: lower the scores and find
// the least, count the ties, and find the drawn one.
#include <algorithm>
#include <array>

#include "attack/lane_peeler.hpp"
#include "attack/take_below.hpp"

// Vectors without a size cannot be array elements.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "attack/lane_peeler_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holdfast::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::int8_t, 32>;
using ByteVector = hn::Vec<ByteTag>;
constexpr std::size_t kByteLanes = hn::MaxLanes(ByteTag{});
struct alignas(32) ByteRow : std::array<std::int8_t, kByteLanes> {};

HWY_INLINE ByteVector load(const ByteRow& row) { return hn::Load(ByteTag{}, row.data()); }
HWY_INLINE void store(ByteVector bytes, ByteRow& row) { hn::Store(bytes, ByteTag{}, row.data()); }
HWY_INLINE ByteVector minus_one_if(hn::Mask<ByteTag> mask) {
  return hn::VecFromMask(ByteTag{}, mask);
}

HWY_INLINE ByteVector spread(std::uint32_t word) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(ByteTag{}, static_cast<std::int8_t>(word));
#else
  return hn::BitCast(ByteTag{}, hn::Set(hn::Repartition<std::uint32_t, ByteTag>{}, word));
#endif
}

/// Lowers the scores of the links that touch two vertices, and returns the least score.
template <bool kBipartite>
HWY_INLINE ByteVector lower_scores(std::span<const SmallShell::Item> items, ByteVector first,
                                   ByteVector second, ByteRow* scores) {
  ByteVector least = hn::Set(ByteTag{}, SmallShell::kRemoved);
#pragma GCC unroll 4
  for (const SmallShell::Item& item : items) {
    const ByteVector one = spread(item.first);
    const ByteVector other = spread(item.second);
    ByteVector score = load(*scores) + minus_one_if(one == first) + minus_one_if(other == second);
    if (!kBipartite) score = score + minus_one_if(one == second) + minus_one_if(other == first);
    store(score, *scores++);
    least = hn::Min(least, score);
  }
  return least;
}

void peel_vector(const SmallShell& shell, std::span<Stream> streams, std::uint32_t* orders,
                 std::size_t stride) {
  const std::span items(shell.items);
  const std::size_t size = items.size();
  std::array<ByteRow, SmallShell::kMostLinks> scores;
  std::array<ByteRow, SmallShell::kMostLinks> ties_so_far;  // Counted up from -128.
  for (std::size_t item = 0; item < size; ++item) {
    store(hn::Set(ByteTag{}, items[item].score), scores[item]);
  }
  std::array<std::uint64_t, kByteLanes> words{};
  ByteRow first;
  ByteRow second;
  ByteRow drawn{};
  first.fill(-2);
  second.fill(-2);
  for (std::size_t step = 0; step < size; ++step) {
    const ByteVector least =
        shell.bipartite ? lower_scores<true>(items, load(first), load(second), scores.data())
                        : lower_scores<false>(items, load(first), load(second), scores.data());
    ByteVector ties = hn::Set(ByteTag{}, -128);
#pragma GCC unroll 4
    for (std::size_t item = 0; item < size; ++item) {
      ties = ties - minus_one_if(load(scores[item]) == least);
      store(ties, ties_so_far[item]);
    }

    // Four draws from each random word: the product of their bounds is below 2^32.
    for (std::size_t lane = 0; step % 4 == 0 && lane < streams.size(); ++lane) {
      words[lane] = streams[lane].next();
    }
    store(ties ^ hn::Set(ByteTag{}, -128), drawn);
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < streams.size(); ++lane) {
      const auto bound = static_cast<std::uint8_t>(drawn[lane]);
      drawn[lane] = static_cast<std::int8_t>(take_below(words[lane], bound));
    }

    const ByteVector tie = load(drawn) ^ hn::Set(ByteTag{}, -128);
    ByteVector chosen = hn::Set(ByteTag{}, static_cast<std::int8_t>(size));
#pragma GCC unroll 4
    for (std::size_t item = 0; item < size; ++item) {
      chosen = chosen + minus_one_if(load(ties_so_far[item]) > tie);
    }
    store(chosen, drawn);
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < streams.size(); ++lane) {
      const std::size_t item = static_cast<std::uint8_t>(drawn[lane]);
      orders[lane * stride + step] = items[item].link;
      first[lane] = items[item].first_sought;
      second[lane] = items[item].second_sought;
      scores[item][lane] = SmallShell::kRemoved;
    }
  }
}

void peel_all(const SmallShell& shell, std::span<Stream> streams, std::uint32_t* orders,
              std::size_t stride) {
  for (std::size_t done = 0; done < streams.size(); done += kByteLanes) {
    const std::size_t count = std::min(kByteLanes, streams.size() - done);
    peel_vector(shell, streams.subspan(done, count), orders + done * stride, stride);
  }
}

}  // namespace holdfast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holdfast {

HWY_EXPORT(peel_all);

void peel_in_lanes(const SmallShell& shell, std::span<Stream> streams, std::uint32_t* orders,
                   std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(peel_all)(shell, streams, orders, stride);
}

std::optional<SmallShell> SmallShell::from(const Shell& shell, bool bipartite) {
  if (shell.links.size() > kMostLinks) return std::nullopt;
  std::uint32_t deepest_fall = 0;
  for (std::size_t end = 0; end < shell.ends.size(); end += 2) {
    const std::uint32_t fall =
        shell.occurrences[shell.ends[end]] + shell.occurrences[shell.ends[end + 1]];
    deepest_fall = std::max(deepest_fall, fall);
  }
  if (deepest_fall > kRemoved) return std::nullopt;

  const std::uint32_t shift = kRemoved - 1 - deepest_fall - std::ranges::min(shell.scores);
  const auto code = [&](std::size_t end, std::uint32_t unshared) {
    return shell.occurrences[shell.ends[end]] > 1 ? shell.ends[end] : unshared;
  };
  SmallShell small{{}, bipartite};
  for (std::size_t item = 0; item < shell.links.size(); ++item) {
    small.items.push_back({shell.links[item], code(2 * item, 255) * 0x01010101U,
                           code(2 * item + 1, 255) * 0x01010101U,
                           static_cast<std::int8_t>(code(2 * item, 254)),
                           static_cast<std::int8_t>(code(2 * item + 1, 254)),
                           static_cast<std::int8_t>(shell.scores[item] + shift)});
  }
  return small;
}

}  // namespace holdfast
#endif
