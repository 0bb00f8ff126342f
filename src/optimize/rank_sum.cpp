#include <algorithm>
#include <cmath>

#include "holdfast/optimize/study.hpp"

namespace holdfast {

double rank_sum_p_value(std::span<const double> first, std::span<const double> second) {
  std::vector<double> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  std::ranges::sort(all);
  // Ranks measured from the middle one; tied values share theirs.
  const auto centred_rank = [&](double value) {
    const auto tied = std::ranges::equal_range(all, value);
    return static_cast<double>((tied.begin() - all.begin()) - (all.end() - tied.end())) / 2;
  };
  double sum = 0;
  for (const double value : first) sum += centred_rank(value);
  double squares = 0;
  for (const double value : all) squares += centred_rank(value) * centred_rank(value);
  if (std::abs(sum) <= 0.5) return 1;
  const double variance = squares * static_cast<double>(first.size() * second.size()) /
                          static_cast<double>(all.size() * (all.size() - 1));
  return std::erfc((std::abs(sum) - 0.5) / std::sqrt(2 * variance));
}

}  // namespace holdfast
