#include "holdfast/core/ranges.hpp"

#include <algorithm>

namespace holdfast {

void RangeSet::add(Range range) {
  if (range.size() == 0) return;
  const auto first = std::ranges::lower_bound(ranges_, range.begin, {}, &Range::end);
  const auto last = std::ranges::upper_bound(ranges_, range.end, {}, &Range::begin);
  if (first < last) {
    range = {std::min(range.begin, first->begin), std::max(range.end, std::prev(last)->end)};
  }
  ranges_.insert(ranges_.erase(first, last), range);
}

void RangeSet::add(const RangeSet& other) {
  for (const Range range : other) add(range);
}

Range RangeSet::take_first(std::uint64_t most) {
  Range& first = ranges_.front();
  const Range taken{first.begin, first.begin + std::min(most, first.size())};
  first.begin = taken.end;
  if (first.size() == 0) ranges_.erase(ranges_.begin());
  return taken;
}

std::uint64_t RangeSet::size() const {
  std::uint64_t total = 0;
  for (const Range range : ranges_) total += range.size();
  return total;
}

bool RangeSet::overlaps(const RangeSet& other) const {
  return std::ranges::any_of(other, [&](Range range) {
    const auto next = std::ranges::upper_bound(ranges_, range.begin, {}, &Range::end);
    return next != ranges_.end() && next->begin < range.end;
  });
}

RangeSet RangeSet::missing_below(std::uint64_t end) const {
  RangeSet missing;
  std::uint64_t from = 0;
  for (const Range range : ranges_) {
    missing.add({from, std::min(range.begin, end)});
    from = std::min(range.end, end);
  }
  missing.add({from, end});
  return missing;
}

RangeSet RangeSet::widened(std::uint64_t old_width, std::uint64_t new_width) const {
  if (old_width == new_width) return *this;
  RangeSet cells;
  for (Range range : ranges_) {
    while (range.size() > 0) {
      const std::uint64_t column = range.begin % old_width;
      const std::uint64_t start = range.begin / old_width * new_width + column;
      const std::uint64_t length = std::min(range.size(), old_width - column);
      cells.add({start, start + length});
      range.begin += length;
    }
  }
  return cells;
}

}  // namespace holdfast
