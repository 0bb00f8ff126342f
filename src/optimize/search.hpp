// What a study asks of an algorithm.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "holdfast/optimize/study.hpp"
#include "holdfast/random/stream.hpp"

namespace holdfast {

/// What a search sees of its run whenever a round has ended.
struct SearchTurn {
  std::vector<RewiringOutcome> outcomes;  ///< Of the tasks that it gave last.
  const std::vector<Solution>& archive;   ///< The front of everything scored so far.
  std::uint32_t generation;               ///< The one in progress; 0 is the start.
  Stream random;
};

class FrontSearch {
 public:
  using Tasks = std::vector<RewiringTask>;

  virtual ~FrontSearch() = default;

  /// The next tasks of this generation, or none if it is over.
  virtual Tasks advance(SearchTurn& turn) = 0;

  virtual Bytes save() const = 0;
  virtual void restore(std::string_view bytes) = 0;
};

/// The problem must outlive the search.
std::unique_ptr<FrontSearch> annealing_search(const RewiringProblem& problem,
                                              const SearchSettings& settings);
std::unique_ptr<FrontSearch> evolutionary_search(const RewiringProblem& problem,
                                                 Algorithm algorithm,
                                                 const SearchSettings& settings);

inline std::vector<Scores> scores_of(const std::vector<RewiringOutcome>& outcomes) {
  std::vector<Scores> scores(outcomes.size());
  std::ranges::transform(outcomes, scores.begin(),
                         [](const RewiringOutcome& outcome) { return outcome.solution.scores; });
  return scores;
}

/// A position, with probability in proportion to its weight; any, if all weights are 0.
inline std::size_t spin_roulette(std::span<const double> weights, Stream& random) {
  double total = 0;
  for (const double weight : weights) total += weight;
  if (total <= 0) return random.below(weights.size());
  double left = random.uniform() * total;
  std::size_t position = 0;
  while (position + 1 < weights.size() && (left -= weights[position]) >= 0) ++position;
  return position;
}

}  // namespace holdfast
