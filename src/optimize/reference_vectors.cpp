#include "optimize/reference_vectors.hpp"

#include <algorithm>
#include <cmath>

namespace holdfast {
namespace {

std::ranges::minmax_result<double> extent(std::span<const Scores> points, std::size_t axis) {
  const auto [low, high] =
      std::ranges::minmax(points, {}, [&](Scores point) { return point[axis]; });
  return {low[axis], high[axis]};
}

}  // namespace

ReferenceVectors ReferenceVectors::spread(std::size_t count, Scores ranges) {
  ReferenceVectors vectors;
  for (std::size_t index = 0; index < count; ++index) {
    const double share = static_cast<double>(index) / static_cast<double>(count - 1);
    vectors.angles.push_back(std::atan2(share * ranges[1], (1 - share) * ranges[0]));
  }
  return vectors;
}

ReferenceVectors ReferenceVectors::adapted_to(std::span<const Scores> points) const {
  const Scores ranges{extent(points, 0).max - extent(points, 0).min,
                      extent(points, 1).max - extent(points, 1).min};
  return ranges[0] > 0 && ranges[1] > 0 ? spread(angles.size(), ranges) : *this;
}

std::vector<ReferenceVectors::Bearing> ReferenceVectors::bearings(std::span<const Scores> points,
                                                                  double progress) const {
  const Scores ideal{extent(points, 0).max, extent(points, 1).max};
  std::vector<Bearing> found;
  for (const Scores point : points) {
    const Scores shortfall{ideal[0] - point[0], ideal[1] - point[1]};
    const double direction = std::atan2(shortfall[1], shortfall[0]);
    const auto off = [&](double angle) { return std::abs(angle - direction); };
    const auto nearest = std::ranges::min_element(angles, {}, off);
    double gap = angles.back() - angles.front();
    if (nearest != angles.begin()) gap = *nearest - nearest[-1];
    if (nearest + 1 != angles.end()) gap = std::min(gap, nearest[1] - *nearest);
    const double penalty = 2 * progress * progress * off(*nearest) / gap;
    found.push_back({static_cast<std::size_t>(nearest - angles.begin()), off(*nearest),
                     (1 + penalty) * std::hypot(shortfall[0], shortfall[1])});
  }
  return found;
}

std::vector<std::size_t> ReferenceVectors::ranking(std::span<const Scores> points,
                                                   double progress) const {
  const std::vector<Bearing> found = bearings(points, progress);
  std::vector<std::size_t> order = crowded_ranking(points);
  std::vector<std::size_t> champion(angles.size(), kNone);
  for (const std::size_t at : order) {
    std::size_t& best = champion[found[at].vector];
    if (best == kNone || found[at].penalized_distance < found[best].penalized_distance) best = at;
  }
  std::ranges::stable_partition(order,
                                [&](std::size_t at) { return champion[found[at].vector] == at; });
  return order;
}

}  // namespace holdfast
