#pragma once

#include <cmath>
#include <span>

#include "holdfast/learn/linear.hpp"

namespace holdfast {

/// The probability that has these log-odds.
inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// The log-odds of label 1. Minimizes the summed log-loss plus `ridge` / 2 times the squared
/// weights, by Newton's method from `start` (or from zero). Labels are 0 or 1, `ridge` is positive,
/// and features should be of like size: see Scaler.
LinearModel fit_logistic(const Matrix& features, std::span<const double> labels, double ridge = 1,
                         LinearModel start = {});

}  // namespace holdfast
