#include "holdfast/optimize/front.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "holdfast/optimize/study.hpp"
#include "holdfast/random/stream.hpp"
#include "optimize/reference_vectors.hpp"

namespace holdfast {
namespace {

using testing::ElementsAre;

TEST(Front, HypervolumeCountsTheDominatedCellsOfAGrid) {
  Stream random(seed_key(1));
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<Scores> points(1 + random.below(12));
    for (Scores& point : points) point = {1.0 + random.below(8), 1.0 + random.below(8)};
    int cells = 0;
    for (int x = 1; x <= 8; ++x) {
      for (int y = 1; y <= 8; ++y) {
        cells += std::ranges::any_of(points,
                                     [&](Scores point) { return point[0] >= x && point[1] >= y; });
      }
    }
    EXPECT_EQ(hypervolume(points), cells);
  }
}

TEST(Front, DropsDominatedAndRepeatedPointsAndThinsByArea) {
  const std::vector<Scores> points{{5, 1}, {1, 5}, {3, 3}, {3, 3}, {2, 3}, {3.1, 2.5}};
  EXPECT_THAT(pareto_front(points), ElementsAre(1, 2, 5, 0));
  EXPECT_THAT(thinned_front(points, 3), ElementsAre(1, 2, 0));
  EXPECT_THAT(crowded_ranking(points), ElementsAre(1, 0, 2, 5, 3, 4));
}

TEST(ReferenceVectors, PenalizeTheAngleMoreAsTheSearchGoesOn) {
  const auto vectors = ReferenceVectors::spread(3);
  // From the ideal point (4, 4), the third lies 5 away at 36.9 degrees, and the fourth at 45.
  const std::vector<Scores> points{{4, 0}, {0, 4}, {0, 1}, {0.3, 0.3}};
  const double angle = std::numbers::pi / 4 - std::atan2(3, 4);
  const auto halfway = vectors.bearings(points, 0.5)[2];
  EXPECT_EQ(halfway.vector, 1);
  EXPECT_NEAR(halfway.penalized_distance, 5 * (1 + 0.5 * angle / (std::numbers::pi / 4)), 1e-12);
  EXPECT_EQ(vectors.ranking(points, 0).back(), 3);
  EXPECT_EQ(vectors.ranking(points, 1).back(), 2);
}

TEST(RankSum, AgreesWithScipy) {
  // scipy.stats.mannwhitneyu(first, second, method="asymptotic")
  const std::vector<double> first{1, 4, 4, 7, 9, 12};
  const std::vector<double> second{4, 10, 13, 13, 15};
  EXPECT_NEAR(rank_sum_p_value(first, second), 0.07934368319771502, 1e-12);
  EXPECT_EQ(rank_sum_p_value(first, first), 1);
}

}  // namespace
}  // namespace holdfast
