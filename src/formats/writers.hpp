#pragma once

#include <string>
#include <vector>

#include "holdfast/core/table.hpp"
#include "holdfast/graph/network.hpp"

namespace holdfast::formats {

std::string graphml_text(const Network& network, const Table& node_data, const Table& link_data);
std::string gml_text(const Network& network);
std::string pajek_text(const Network& network);
/// SNAP's form, with a comment for each isolated node.
std::string edge_list_text(const Network& network);
/// Gephi's form. Refuses a network with isolated nodes.
std::string link_table_text(const Network& network, char separator);

std::vector<Node> isolated_nodes(const Network& network);

}  // namespace holdfast::formats
