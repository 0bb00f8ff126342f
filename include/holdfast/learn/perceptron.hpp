// Dense feed-forward networks. `fit_perceptron` is the whole of a regression; for another loss,
// call `forward`, `backward` and `Adam::step` in turn. Results repeat exactly on one type of CPU.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "holdfast/learn/matrix.hpp"
#include "holdfast/random/stream.hpp"

namespace holdfast {

enum class Activation : std::uint8_t { identity, relu, sigmoid };

struct Layer {
  FloatMatrix weights;  ///< A row for each input and a column for each output.
  std::vector<float> biases;
  Activation activation = Activation::identity;

  bool operator==(const Layer&) const = default;
  static auto fields(auto& self) { return std::tie(self.weights, self.biases, self.activation); }
};

using Perceptron = std::vector<Layer>;

/// `widths` runs from the inputs to the outputs. Weights start as in Glorot and Bengio (2010).
Perceptron make_perceptron(const std::vector<std::size_t>& widths, Activation hidden,
                           Activation output, Stream& random);

/// A batch on its way through a network, with a row for each example.
struct ForwardPass {
  std::vector<FloatMatrix> values;  ///< The inputs, then the outputs of each layer.
  float kept = 1;                   ///< The share of hidden units that dropout left.
};

ForwardPass forward(const Perceptron& perceptron, FloatMatrix inputs);
/// For training: silences each hidden unit with probability `dropout`, and scales up the rest.
ForwardPass forward(const Perceptron& perceptron, FloatMatrix inputs, float dropout,
                    Stream& random);

/// `gradient` becomes the loss's derivative by each weight and bias; its memory is reused.
/// slopes[i] is the loss's direct derivative by pass.values[i], or empty where the loss does not
/// look at that layer. The last is never empty.
void backward(const Perceptron& perceptron, const ForwardPass& pass,
              std::vector<FloatMatrix> slopes, Perceptron& gradient);

/// Kingma and Ba (2015), with their constants.
class Adam {
 public:
  /// `decay` times each weight is added to its gradient: an L2 penalty.
  explicit Adam(const Perceptron& perceptron, float rate = 0.001F, float decay = 0);

  void step(Perceptron& perceptron, const Perceptron& gradient);

 private:
  float rate_;
  float decay_;
  std::uint32_t steps_ = 0;
  Perceptron means_;
  Perceptron squares_;
};

struct Schedule {
  std::uint32_t epochs = 300;
  std::uint32_t patience = 50;  ///< Epochs without a new least validation error before stopping.
  std::size_t batch = 32;
  float dropout = 0.2F;
  float rate = 0.001F;
};

struct Examples {
  FloatMatrix inputs;
  FloatMatrix targets;
};

/// Mean squared errors. That of training is taken along the way, with dropout.
struct EpochLoss {
  double training = 0;
  double validation = 0;

  static auto fields(auto& self) { return std::tie(self.training, self.validation); }
};

double mean_squared_error(const Perceptron& perceptron, const Examples& examples);

/// Lowers the mean squared error from the weights as they are, and leaves those of the epoch with
/// the least validation error. Neither set may be empty.
std::vector<EpochLoss> fit_perceptron(Perceptron& perceptron, const Examples& training,
                                      const Examples& validation, const Schedule& schedule,
                                      Stream& random);

}  // namespace holdfast
