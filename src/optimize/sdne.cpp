#include "optimize/sdne.hpp"

namespace holdfast {
namespace {

constexpr std::size_t kSdneHiddenUnits = 16;
constexpr std::size_t kSdneCodeLayer = 2;
constexpr int kSdneSteps = 300;
constexpr float kLinkEmphasis = 10;        ///< β: a missed link costs β² times an invented one.
constexpr float kFirstOrderWeight = 2;     ///< α: on the squared distance between linked nodes.
constexpr float kSdneWeightDecay = 1e-4F;  ///< ν

FloatMatrix adjacency_rows(const Network& network) {
  FloatMatrix rows(network.nodes, network.nodes);
  for (const auto [tail, head] : network.links) {
    rows(tail, head) = 1;
    if (!network.directed) rows(head, tail) = 1;
  }
  return rows;
}

/// The derivatives of the loss, per node, by the codes and by the reconstruction.
std::vector<FloatMatrix> sdne_slopes(const Network& network, const ForwardPass& pass) {
  const float scale = 2.0F / static_cast<float>(network.nodes);
  std::vector<FloatMatrix> slopes(pass.values.size());

  slopes.back() = pass.values.back();
  const std::vector<float>& wanted = pass.values.front().values;
  for (std::size_t cell = 0; cell < wanted.size(); ++cell) {
    const float emphasis = 1 + wanted[cell] * (kLinkEmphasis * kLinkEmphasis - 1);
    slopes.back().values[cell] = scale * emphasis * (slopes.back().values[cell] - wanted[cell]);
  }

  const FloatMatrix& codes = pass.values[kSdneCodeLayer];
  FloatMatrix& pull = slopes[kSdneCodeLayer] = FloatMatrix(codes.rows, codes.columns);
  for (const auto [tail, head] : network.links) {
    for (std::size_t axis = 0; axis < codes.columns; ++axis) {
      const float slope = scale * kFirstOrderWeight * (codes(tail, axis) - codes(head, axis));
      pull(tail, axis) += slope;
      pull(head, axis) -= slope;
    }
  }
  return slopes;
}

}  // namespace

Matrix Sdne::embed(const Network& network) const {
  return Matrix(forward(encoder, adjacency_rows(network)).values.back());
}

Sdne train_sdne(std::span<const Network> networks, Stream& random) {
  const std::size_t nodes = networks.front().nodes;
  Perceptron autoencoder = make_perceptron({nodes, kSdneHiddenUnits, 2, kSdneHiddenUnits, nodes},
                                           Activation::sigmoid, Activation::sigmoid, random);
  Adam adam(autoencoder, 0.03F, kSdneWeightDecay);
  Perceptron gradient;
  for (int step = 0; step < kSdneSteps; ++step) {
    const Network& network = networks[random.below(networks.size())];
    const ForwardPass pass = forward(autoencoder, adjacency_rows(network));
    backward(autoencoder, pass, sdne_slopes(network, pass), gradient);
    adam.step(autoencoder, gradient);
  }
  autoencoder.resize(kSdneCodeLayer);
  return {std::move(autoencoder)};
}

}  // namespace holdfast
