// igraph_attack FILE: the adaptive link betweenness attack on an undirected network, with igraph's
// betweenness after each removal. Prints R_l.
#include <igraph.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "holdfast/formats/read.hpp"
#include "holdfast/graph/components.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const holdfast::Network network = holdfast::read_network(argv[1]).network;
  igraph_t graph{};
  igraph_empty(&graph, network.nodes, false);
  for (const auto [tail, head] : network.links) igraph_add_edge(&graph, tail, head);

  igraph_vector_t values{};
  igraph_vector_init(&values, 0);
  std::vector<holdfast::Link> left = network.links;
  std::vector<holdfast::Link> removed;
  while (!left.empty()) {
    igraph_edge_betweenness(&graph, &values, false, nullptr);
    const double bar = igraph_vector_max(&values) * (1 - 1e-9);
    igraph_integer_t link = 0;
    while (igraph_vector_get(&values, link) < bar) ++link;
    igraph_delete_edges(&graph, igraph_ess_1(link));
    removed.push_back(left[link]);
    left.erase(left.begin() + link);
  }

  holdfast::DisjointSets sets(network.nodes);
  holdfast::Node giant = 1;
  double sum = 0;
  for (; !removed.empty(); removed.pop_back()) {
    sum += giant;
    giant = std::max(giant, sets.unite(removed.back().tail, removed.back().head));
  }
  std::printf("%.12f\n", sum / network.nodes / network.link_count());
  return 0;
}
