// Small rewiring problems, and the rules that every rewiring of them must keep.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "holdfast/generators/model.hpp"
#include "holdfast/graph/components.hpp"
#include "holdfast/optimize/problem.hpp"
#include "holdfast/topology/statistics.hpp"
#include "support/networks.hpp"

namespace holdfast::test {

inline Objectives robustness() {
  return {parse_objective(kNodeRobustness), parse_objective(kLinkRobustness)};
}

inline RewiringProblem model_problem(std::string_view model, bool directed, double share = 1,
                                     const Objectives& objectives = robustness()) {
  return make_rewiring_problem(generate(make_model(parse_spec(model), directed), 1, 0), objectives,
                               share, false);
}

inline Network with_links(const RewiringProblem& problem, std::vector<Link> links) {
  return {problem.original.nodes, problem.original.directed, std::move(links)};
}

inline std::map<Link, int> link_counts(const Network& network) {
  std::map<Link, int> counts;
  for (Link link : network.links) {
    if (!network.directed && link.head < link.tail) std::swap(link.tail, link.head);
    ++counts[link];
  }
  return counts;
}

/// Returns how many links are new.
inline LinkId expect_lawful(const RewiringProblem& problem, const std::vector<Link>& links) {
  const Network network = with_links(problem, links);
  EXPECT_EQ(degrees(network).out, degrees(problem.original).out);
  EXPECT_EQ(degrees(network).in, degrees(problem.original).in);
  EXPECT_TRUE(!problem.keep_connected || weak_components(network).sizes.size() == 1);
  const auto before = link_counts(problem.original);
  LinkId changed = 0;
  for (const auto& [link, count] : link_counts(network)) {
    const bool is_new = !before.contains(link);
    EXPECT_LE(count, is_new ? 1 : before.at(link));
    EXPECT_FALSE(is_new && link.tail == link.head);
    changed += is_new;
  }
  EXPECT_LE(changed, problem.most_changed);
  return changed;
}

}  // namespace holdfast::test
