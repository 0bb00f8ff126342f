// Pareto fronts of two objectives, both maximized.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include "holdfast/graph/network.hpp"

namespace holdfast {

using Scores = std::array<double, 2>;

/// The problem's nodes, with other links.
struct Solution {
  std::vector<Link> links;
  Scores scores{};

  bool operator==(const Solution&) const = default;
  static auto fields(auto& self) { return std::tie(self.links, self.scores); }
};

std::vector<Scores> scores_of(std::span<const Solution> solutions);

/// The positions of the points that no other dominates, by rising first score. Of equal points, the
/// first stands for all.
std::vector<std::size_t> pareto_front(std::span<const Scores> points);

/// The area that the points dominate, from (0, 0).
double hypervolume(std::span<const Scores> points);

/// The front, less those points that add least to its hypervolume, until `most` are left.
std::vector<std::size_t> thinned_front(std::span<const Scores> points, std::size_t most);

/// All positions, by successive fronts and within each by falling crowding distance (NSGA-II).
std::vector<std::size_t> crowded_ranking(std::span<const Scores> points);

template <class T>
std::vector<T> picked(const std::vector<T>& items, std::span<const std::size_t> positions) {
  std::vector<T> chosen;
  chosen.reserve(positions.size());
  for (const std::size_t position : positions) chosen.push_back(items[position]);
  return chosen;
}

}  // namespace holdfast
