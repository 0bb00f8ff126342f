#include "holdfast/control/drivers.hpp"

#include "holdfast/control/growing_matching.hpp"

namespace holdfast {

Matching maximum_matching(const Network& network) {
  GrowingMatching growing(network);
  growing.insert(network.links);
  return growing.matching();
}

Node driver_count(const Network& network) {
  return drivers_left(network.nodes, maximum_matching(network).size);
}

}  // namespace holdfast
