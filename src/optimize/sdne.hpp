// Structural deep network embedding (Wang, Cui and Zhu 2016), in two dimensions.
#pragma once

#include <span>
#include <tuple>

#include "holdfast/graph/network.hpp"
#include "holdfast/learn/perceptron.hpp"

namespace holdfast {

/// The adjacency matrix is dense here: 100 MB a copy at this size.
inline constexpr Node kMaxEmbeddedNodes = 5000;

/// One autoencoder serves all the networks of a search. Trained apart, each would place its nodes
/// in a frame of its own, and their coordinates could not be compared.
struct Sdne {
  Perceptron encoder;

  /// A row for each node.
  Matrix embed(const Network& network) const;

  static auto fields(auto& self) { return std::tie(self.encoder); }
};

/// The networks must have the same nodes.
Sdne train_sdne(std::span<const Network> networks, Stream& random);

}  // namespace holdfast
