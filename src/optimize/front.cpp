#include "holdfast/optimize/front.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

namespace holdfast {

std::vector<Scores> scores_of(std::span<const Solution> solutions) {
  std::vector<Scores> scores(solutions.size());
  std::ranges::transform(solutions, scores.begin(), &Solution::scores);
  return scores;
}

std::vector<std::size_t> pareto_front(std::span<const Scores> points) {
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return points[at]; });
  std::vector<std::size_t> front;
  for (const std::size_t at : order) {
    if (front.empty() || points[at][1] > points[front.back()][1]) front.push_back(at);
  }
  std::ranges::reverse(front);
  return front;
}

double hypervolume(std::span<const Scores> points) {
  double area = 0;
  double left = 0;
  for (const std::size_t at : pareto_front(points)) {
    area += (points[at][0] - left) * points[at][1];
    left = points[at][0];
  }
  return area;
}

std::vector<std::size_t> thinned_front(std::span<const Scores> points, std::size_t most) {
  std::vector<std::size_t> front = pareto_front(points);
  while (front.size() > most) {
    std::vector<double> own_area;
    for (std::size_t place = 0; place < front.size(); ++place) {
      const double left = place == 0 ? 0 : points[front[place - 1]][0];
      const double bottom = place + 1 == front.size() ? 0 : points[front[place + 1]][1];
      own_area.push_back((points[front[place]][0] - left) * (points[front[place]][1] - bottom));
    }
    front.erase(front.begin() + (std::ranges::min_element(own_area) - own_area.begin()));
  }
  return front;
}

std::vector<std::size_t> crowded_ranking(std::span<const Scores> points) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  std::vector<Scores> left(points.begin(), points.end());
  std::vector<double> room(points.size(), kInfinity);
  std::vector<std::size_t> ranking;
  while (ranking.size() < points.size()) {
    std::vector<std::size_t> front = pareto_front(left);
    const auto gap = [&](std::size_t from, std::size_t to, std::size_t axis) {
      return points[front[to]][axis] - points[front[from]][axis];
    };
    for (std::size_t place = 1; place + 1 < front.size(); ++place) {
      room[front[place]] = gap(place - 1, place + 1, 0) / gap(0, front.size() - 1, 0) +
                           gap(place - 1, place + 1, 1) / gap(0, front.size() - 1, 1);
    }
    std::ranges::stable_sort(front, std::greater(), [&](std::size_t at) { return room[at]; });
    for (const std::size_t at : front) {
      ranking.push_back(at);
      left[at] = {-kInfinity, -kInfinity};
    }
  }
  return ranking;
}

}  // namespace holdfast
