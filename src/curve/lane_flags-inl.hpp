// A vector of flags, one for each lane.
// No include guard: lanes_simd.cpp includes this once for each instruction set.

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

}  // namespace holdfast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
