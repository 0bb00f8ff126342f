#include "optimize/surrogate.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "optimize/features.hpp"
#include "optimize/operators.hpp"
#include "problems.hpp"

namespace holdfast {
namespace {

Matrix matrix_of(const std::vector<std::vector<double>>& rows) {
  Matrix matrix;
  for (const auto& row : rows) matrix.add_row(row);
  return matrix;
}

TEST(Features, FindClustersAndThePrincipalAxis) {
  const Matrix points = matrix_of({{0, 0}, {3, 4}, {30, 40}, {36, 48}});
  EXPECT_EQ(k_means(points, matrix_of({{0, 0}, {3, 4}})), matrix_of({{1.5, 2}, {33, 44}}));
  const Matrix axes = principal_axes(points, 0.95);
  ASSERT_EQ(axes.rows, 1);
  EXPECT_NEAR(std::abs(0.6 * axes(0, 0) + 0.8 * axes(0, 1)), 1, 1e-12);
}

TEST(Sdne, PlacesLinkedNodesCloserThanOthers) {
  Stream random(seed_key(1));
  const Network network = test::model_problem("ws:n=60,k=6,p=0.05", false).original;
  const Matrix places = train_sdne({&network, 1}, random).embed(network);
  ASSERT_EQ(places.columns, 2);
  double linked = 0;
  double any = 0;
  for (const auto [tail, head] : network.links) {
    linked += squared_distance(places[tail], places[head]);
    any += squared_distance(places[tail], places[random.below(network.nodes)]);
  }
  EXPECT_LT(linked, any / 3);
}

TEST(Surrogate, PredictsUnseenNetworksAndIsSurerOfWhatItHasLearned) {
  Stream random(seed_key(2));
  const RewiringProblem problem = test::model_problem("ba:n=80,m=2", false);
  std::array<std::vector<Solution>, 2> halves;
  auto ladder = assortativity_ladder(problem, random);
  ladder.resize(24);
  for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
    const Network network = test::with_links(problem, ladder[rung]);
    halves[rung % 2].push_back(
        {network.links,
         {measure_objective(network, problem.objectives[0], {}, 30).mean, assortativity(network)}});
  }
  Surrogate surrogate(problem.original, halves[0], random);
  double mean = 0;
  for (const Solution& seen : halves[0]) mean += seen.scores[0] / 12;
  double errors = 0;
  double deviations = 0;
  double doubt = 0;
  for (const Solution& unseen : halves[1]) {
    const Surrogate::Guess guess = surrogate.guess(unseen.links);
    errors += std::abs(guess.scores[0] - unseen.scores[0]);
    deviations += std::abs(mean - unseen.scores[0]);
    doubt += guess.uncertainty;
  }
  EXPECT_LT(errors, deviations / 2);

  surrogate.update(halves[1]);
  double doubt_after = 0;
  for (const Solution& learned : halves[1])
    doubt_after += surrogate.guess(learned.links).uncertainty;
  EXPECT_LT(doubt_after, doubt);
}

}  // namespace
}  // namespace holdfast
