// Plain loops, which the compiler turns into vector code once for each instruction set.
#include "envelope/passes.hpp"

#define HWY_DISABLED_TARGETS HWY_SSSE3
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "envelope/passes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holdfast::HWY_NAMESPACE {

void add_curves(const std::uint32_t* values, const std::uint32_t* end, std::size_t steps,
                std::uint64_t* HWY_RESTRICT step_sums, std::uint64_t* HWY_RESTRICT totals) {
  for (; values != end; values += steps) {
    std::uint64_t total = 0;
    for (std::size_t step = 0; step < steps; ++step) {
      step_sums[step] += values[step];
      total += values[step];
    }
    *totals++ = total;
  }
}

bool count_curves(std::span<const std::uint32_t> curves, std::span<const std::uint32_t> lowest,
                  std::uint32_t width, std::uint32_t* HWY_RESTRICT places,
                  std::uint32_t* HWY_RESTRICT cells) {
  std::uint32_t farthest = 0;
  for (std::size_t first = 0; first < curves.size(); first += lowest.size()) {
    std::uint32_t window = 0;
    for (std::size_t step = 0; step < lowest.size(); ++step, window += width + 1) {
      const std::uint32_t offset = curves[first + step] - lowest[step];
      const std::uint32_t cell = offset < width ? offset : width;
      farthest = farthest < cell ? cell : farthest;
      places[first + step] = window + cell;
    }
  }
#pragma GCC unroll 8
  for (std::size_t at = 0; at < curves.size(); ++at) ++cells[places[at]];
  return farthest < width;
}

}  // namespace holdfast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holdfast {

HWY_EXPORT(add_curves);
HWY_EXPORT(count_curves);

void add_both_ways(std::span<const std::uint32_t> curves, std::span<std::uint64_t> step_sums,
                   std::uint64_t* totals) {
  HWY_DYNAMIC_DISPATCH(add_curves)
  (curves.data(), curves.data() + curves.size(), step_sums.size(), step_sums.data(), totals);
}

bool count_in_windows(std::span<const std::uint32_t> curves, std::span<const std::uint32_t> lowest,
                      std::uint32_t width, std::uint32_t* places, std::uint32_t* cells) {
  return HWY_DYNAMIC_DISPATCH(count_curves)(curves, lowest, width, places, cells);
}

}  // namespace holdfast
#endif
