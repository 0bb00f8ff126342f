#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

namespace holdfast {

/// The numbers from `begin` up to, but not including, `end`.
struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - begin; }

  bool operator==(const Range&) const = default;
  static auto fields(auto& self) { return std::tie(self.begin, self.end); }
};

/// A set of numbers, kept as rising ranges that do not touch.
class RangeSet {
 public:
  RangeSet() = default;
  explicit RangeSet(Range range) { add(range); }

  void add(Range range);
  void add(const RangeSet& other);
  /// Removes and returns the lowest numbers: at most `most`, and only from the first range.
  Range take_first(std::uint64_t most);

  bool empty() const { return ranges_.empty(); }
  std::uint64_t size() const;
  bool overlaps(const RangeSet& other) const;
  RangeSet missing_below(std::uint64_t end) const;
  /// With the numbers read as cells of a grid, row by row: the same cells in a wider grid.
  RangeSet widened(std::uint64_t old_width, std::uint64_t new_width) const;

  auto begin() const { return ranges_.begin(); }
  auto end() const { return ranges_.end(); }

  bool operator==(const RangeSet&) const = default;
  static auto fields(auto& self) { return std::tie(self.ranges_); }

 private:
  std::vector<Range> ranges_;
};

}  // namespace holdfast
