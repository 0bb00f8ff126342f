#include "holdfast/learn/logistic.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace holdfast {
namespace {

/// The penalized loss near one model. The intercept is the last parameter.
struct LogLoss {
  double value = 0;
  std::vector<double> gradient;
  Matrix curvature;
};

LogLoss log_loss(const Matrix& features, std::span<const double> labels, double ridge,
                 const LinearModel& model) {
  const std::size_t size = features.columns + 1;
  LogLoss loss{0, std::vector<double>(size), Matrix(size, size)};
  std::vector<double> inputs(size, 1);
  for (std::size_t row = 0; row < features.rows; ++row) {
    const double odds = model(features[row]);
    const double tail = std::exp(-std::abs(odds));
    const double chance = (odds > 0 ? 1 : tail) / (1 + tail);
    loss.value += std::log(1 + tail) + std::max(odds, 0.0) - labels[row] * odds;
    std::ranges::copy(features[row], inputs.begin());
    for (std::size_t first = 0; first < size; ++first) {
      loss.gradient[first] += (chance - labels[row]) * inputs[first];
      const double weight = chance * (1 - chance) * inputs[first];
      for (std::size_t second = 0; second <= first; ++second) {
        loss.curvature(first, second) += weight * inputs[second];
      }
    }
  }
  for (std::size_t first = 0; first < features.columns; ++first) {
    loss.value += ridge / 2 * model.weights[first] * model.weights[first];
    loss.gradient[first] += ridge * model.weights[first];
    loss.curvature(first, first) += ridge;
    for (std::size_t second = first + 1; second < size; ++second) {
      loss.curvature(first, second) = loss.curvature(second, first);
    }
  }
  return loss;
}

}  // namespace

LinearModel fit_logistic(const Matrix& features, std::span<const double> labels, double ridge,
                         LinearModel start) {
  constexpr int kMostPasses = 200;
  constexpr double kSettled = 1e-4;  // Twice the fall in loss that a full step promises.
  LinearModel model = std::move(start);
  model.weights.resize(features.columns);
  LinearModel best = model;
  double least = std::numeric_limits<double>::infinity();
  std::vector<double> step;
  bool settled = false;
  for (int pass = 0; pass < kMostPasses && !settled; ++pass) {
    const LogLoss loss = log_loss(features, labels, ridge, model);
    if (loss.value <= least) {
      least = loss.value;
      best = model;
      step = solve_symmetric(loss.curvature, loss.gradient);
      settled = std::inner_product(step.begin(), step.end(), loss.gradient.begin(), 0.0) < kSettled;
    } else {
      for (double& part : step) part /= 2;
    }
    std::ranges::transform(best.weights, step, model.weights.begin(), std::minus{});
    model.intercept = best.intercept - step.back();
  }
  return settled ? model : best;
}

}  // namespace holdfast
