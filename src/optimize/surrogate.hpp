// The paper's ensemble: three learners (RBF, inverse distance weighting, least squares) on each of
// four views of a network's embedding (raw, principal components, k-means centres, the hubs').
#pragma once

#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "holdfast/learn/linear.hpp"
#include "holdfast/optimize/front.hpp"
#include "optimize/sdne.hpp"

namespace holdfast {

/// The three learners on one view.
class ViewLearners {
 public:
  ViewLearners() = default;
  ViewLearners(Matrix examples, std::vector<Scores> scores);

  std::array<Scores, 3> predict(std::span<const double> view) const;

  static auto fields(auto& self) {
    return std::tie(self.examples_, self.scores_, self.spread_, self.means_, self.radial_weights_,
                    self.lines_);
  }

 private:
  Matrix examples_;
  std::vector<Scores> scores_;
  double spread_ = 0;  ///< The mean squared distance between examples.
  Scores means_{};
  std::array<std::vector<double>, 2> radial_weights_;
  std::array<LinearModel, 2> lines_;
};

class Surrogate {
 public:
  struct Guess {
    Scores scores{};         ///< The members' mean.
    double uncertainty = 0;  ///< Their standard deviation, summed over the objectives.
    std::vector<double> embedding;
  };

  Surrogate() = default;
  /// The solutions are rewirings of `original`.
  Surrogate(const Network& original, std::span<const Solution> solutions, Stream& random);

  /// Learns from those solutions that are new to it, and forgets the oldest beyond a fixed number.
  void update(std::span<const Solution> solutions);

  Guess guess(const std::vector<Link>& links) const;

  static auto fields(auto& self) {
    return std::tie(self.bare_, self.hubs_, self.sdne_, self.examples_, self.axes_, self.learners_);
  }

 private:
  /// The raw, clustered and hub views, which stay the same when the learners are fitted anew.
  using Views = std::array<std::vector<double>, 3>;

  Views views_of(const std::vector<Link>& links) const;
  std::vector<double> principal_components(std::span<const double> raw) const;

  Network bare_;  ///< Without links.
  std::vector<std::size_t> hubs_;
  Sdne sdne_;
  std::vector<std::pair<Scores, Views>> examples_;
  Matrix axes_;
  std::array<ViewLearners, 4> learners_;
};

}  // namespace holdfast
