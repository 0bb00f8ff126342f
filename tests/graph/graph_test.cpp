#include <gmock/gmock.h>

#include "holdfast/graph/adjacency.hpp"
#include "holdfast/graph/components.hpp"

namespace holdfast {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Adjacency, FollowsLinksInFileOrderAndListsALoopOnce) {
  const Network network{3, true, {{0, 2}, {1, 0}, {0, 0}}};
  const Adjacency both(network, Follow::both);
  EXPECT_THAT(std::vector(both[0].begin(), both[0].end()),
              ElementsAre(FieldsAre(2, 0), FieldsAre(1, 1), FieldsAre(0, 2)));
  EXPECT_EQ(Adjacency(network, Follow::out).degree(2), 0U);
  EXPECT_EQ(Adjacency(network, Follow::in).degree(2), 1U);
}

TEST(Components, KeepOrderAndNames) {
  const Network network{5, true, {{4, 1}, {3, 4}}};
  const Components components = weak_components(network);
  EXPECT_THAT(components.of_node, ElementsAre(0, 1, 2, 1, 1));
  EXPECT_EQ(component_network(network, components, components.largest()),
            (Network{3, true, {{2, 0}, {1, 2}}, {"1", "3", "4"}}));
}

}  // namespace
}  // namespace holdfast
