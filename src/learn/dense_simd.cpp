#include <algorithm>
#include <array>
#include <vector>

#include "learn/dense.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/dense_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace holdfast::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using OneFloat = hn::CappedTag<float, 1>;

// Twelve sums, two operands and a factor fill the sixteen registers of AVX2.
constexpr std::size_t kTileRows = 6;
using TileRows = std::array<const float*, kTileRows>;

HWY_INLINE void add_scaled(float factor, hn::Vec<Floats> low, hn::Vec<Floats> high,
                           hn::Vec<Floats>& low_sum, hn::Vec<Floats>& high_sum) {
  const auto factors = hn::Set(Floats(), factor);
  low_sum = hn::MulAdd(factors, low, low_sum);
  high_sum = hn::MulAdd(factors, high, high_sum);
}

/// Six rows times a panel that is two vectors wide. Scalable vectors cannot stand in an array.
HWY_INLINE void multiply_tile(const TileRows& rows, std::size_t step, const float* panel,
                              std::size_t depth, const std::array<float*, kTileRows>& out) {
  const Floats d;
  const std::size_t lanes = hn::Lanes(d);
  // NOLINTBEGIN(readability-isolate-declaration)
  auto a0 = hn::Zero(d), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
  auto b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0, b5 = a0;
  // NOLINTEND(readability-isolate-declaration)
  for (std::size_t at = 0; depth > 0; --depth, at += step, panel += 2 * lanes) {
    const auto low = hn::LoadU(d, panel);
    const auto high = hn::LoadU(d, panel + lanes);
    add_scaled(rows[0][at], low, high, a0, b0);
    add_scaled(rows[1][at], low, high, a1, b1);
    add_scaled(rows[2][at], low, high, a2, b2);
    add_scaled(rows[3][at], low, high, a3, b3);
    add_scaled(rows[4][at], low, high, a4, b4);
    add_scaled(rows[5][at], low, high, a5, b5);
  }
  const auto store = [&](auto low, auto high, float* row) HWY_ATTR {
    hn::StoreU(low, d, row);
    hn::StoreU(high, d, row + lanes);
  };
  store(a0, b0, out[0]);
  store(a1, b1, out[1]);
  store(a2, b2, out[2]);
  store(a3, b3, out[3]);
  store(a4, b4, out[4]);
  store(a5, b5, out[5]);
}

/// Copies `used` columns, from `first` on, into consecutive memory.
void pack_panel(Strided<const float> right, std::size_t first, std::size_t used, float* panel) {
  const Floats d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t row = 0; row < right.rows; ++row, panel += 2 * lanes) {
    if (used == 2 * lanes && right.column_step == 1) {
      hn::StoreU(hn::LoadU(d, &right(row, first)), d, panel);
      hn::StoreU(hn::LoadU(d, &right(row, first + lanes)), d, panel + lanes);
    } else {
      for (std::size_t i = 0; i < used; ++i) panel[i] = right(row, first + i);
    }
  }
}

void multiply_panels(Strided<const float> left, Strided<const float> right,
                     Strided<float> product) {
  const std::size_t width = 2 * hn::Lanes(Floats());
  std::vector<float> panel(right.rows * width);
  std::vector<float> spare(kTileRows * width);
  for (std::size_t column = 0; column < right.columns; column += width) {
    const std::size_t used = std::min(width, right.columns - column);
    const bool in_place = used == width && product.column_step == 1;
    pack_panel(right, column, used, panel.data());
    for (std::size_t top = 0; top < left.rows; top += kTileRows) {
      TileRows rows;
      std::array<float*, kTileRows> out;
      for (std::size_t i = 0; i < kTileRows; ++i) {
        // Past the end, the last row is simply computed again.
        const std::size_t row = std::min(top + i, left.rows - 1);
        rows[i] = &left(row, 0);
        out[i] = in_place ? &product(row, column) : &spare[i * width];
      }
      multiply_tile(rows, left.column_step, panel.data(), right.rows, out);
      if (in_place) continue;
      for (std::size_t i = 0; i < std::min(kTileRows, left.rows - top); ++i) {
        for (std::size_t j = 0; j < used; ++j) product(top + i, column + j) = out[i][j];
      }
    }
  }
}

/// Calls `work(tag, position)` for whole vectors, and then for the numbers left over.
HWY_INLINE void in_vectors(std::size_t size, const auto& work) {
  const std::size_t lanes = hn::Lanes(Floats());
  std::size_t at = 0;
  for (; at + lanes <= size; at += lanes) work(Floats(), at);
  for (; at < size; ++at) work(OneFloat(), at);
}

void sigmoid_vectors(std::span<float> values) {
  in_vectors(values.size(), [values](auto d, std::size_t at) HWY_ATTR {
    const auto one = hn::Set(d, 1);
    const auto limit = hn::Set(d, 30);
    const auto bounded = hn::Min(hn::Max(hn::LoadU(d, &values[at]), hn::Neg(limit)), limit);
    hn::StoreU(hn::Div(one, hn::Add(one, hn::Exp(d, hn::Neg(bounded)))), d, &values[at]);
  });
}

void adam_vectors(const AdamUpdate& update) {
  in_vectors(update.size, [update](auto d, std::size_t at) HWY_ATTR {
    const auto remember = [d](float* moment, auto value, float memory) HWY_ATTR {
      auto mixed = hn::MulAdd(hn::Set(d, memory), hn::Sub(hn::LoadU(d, moment), value), value);
      // A dead unit's moments would decay into subnormal numbers, which are slow.
      mixed = hn::IfThenElseZero(hn::Gt(hn::Abs(mixed), hn::Set(d, 1e-30F)), mixed);
      hn::StoreU(mixed, d, moment);
      return mixed;
    };
    const auto parameter = hn::LoadU(d, update.parameters + at);
    const auto slope =
        hn::MulAdd(hn::Set(d, update.decay), parameter, hn::LoadU(d, update.gradient + at));
    const auto mean = remember(update.means + at, slope, AdamUpdate::kMeanMemory);
    const auto square =
        remember(update.squares + at, hn::Mul(slope, slope), AdamUpdate::kSquareMemory);
    const auto direction = hn::Div(mean, hn::Add(hn::Sqrt(square), hn::Set(d, 1e-8F)));
    hn::StoreU(hn::NegMulAdd(hn::Set(d, update.rate), direction, parameter), d,
               update.parameters + at);
  });
}

}  // namespace holdfast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace holdfast {

HWY_EXPORT(multiply_panels);
HWY_EXPORT(sigmoid_vectors);
HWY_EXPORT(adam_vectors);

void multiply(Strided<const float> left, Strided<const float> right, Strided<float> product) {
  HWY_DYNAMIC_DISPATCH(multiply_panels)(left, right, product);
}

void apply_sigmoid(std::span<float> values) { HWY_DYNAMIC_DISPATCH(sigmoid_vectors)(values); }

void apply_adam(const AdamUpdate& update) { HWY_DYNAMIC_DISPATCH(adam_vectors)(update); }

}  // namespace holdfast
#endif
