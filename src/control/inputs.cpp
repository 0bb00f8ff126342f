#include "holdfast/control/inputs.hpp"

#include <algorithm>
#include <numeric>

#include "holdfast/control/drivers.hpp"
#include "holdfast/graph/adjacency.hpp"

namespace holdfast {
namespace {

/// Searches from each start in turn, and returns the starts that no earlier search had reached.
std::vector<Node> unreached_starts(const Adjacency& out, const std::vector<Node>& starts,
                                   std::vector<bool>& reached) {
  std::vector<Node> fresh;
  std::vector<Node> open;
  for (const Node start : starts) {
    if (reached[start]) continue;
    fresh.push_back(start);
    reached[start] = true;
    for (open = {start}; !open.empty();) {
      const Node node = open.back();
      open.pop_back();
      for (const Neighbour next : out[node]) {
        if (!reached[next.node]) open.push_back(next.node);
        reached[next.node] = true;
      }
    }
  }
  return fresh;
}

}  // namespace

ControlInputs control_inputs(const Network& network) {
  const Matching matching = maximum_matching(network);
  std::vector<Node> all(network.nodes);
  std::iota(all.begin(), all.end(), Node{0});
  ControlInputs inputs;
  for (const Node node : all) {
    if (matching.tail_of[node] == kNone) inputs.drivers.push_back(node);
  }
  const Adjacency out(network, Follow::out);
  std::vector<bool> driven(network.nodes);
  unreached_starts(out, inputs.drivers, driven);

  // A start can only be reached from later ones, so a second pass backwards keeps the fewest.
  std::vector<bool> reached = driven;
  std::vector<Node> starts = unreached_starts(out, all, reached);
  std::ranges::reverse(starts);
  inputs.wired = unreached_starts(out, starts, driven);
  if (inputs.drivers.empty() && !inputs.wired.empty()) {
    inputs.drivers = {inputs.wired.back()};
    inputs.wired.pop_back();
  }
  std::ranges::reverse(inputs.wired);
  return inputs;
}

}  // namespace holdfast
