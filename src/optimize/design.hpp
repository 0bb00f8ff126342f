#pragma once

#include <optional>
#include <span>
#include <vector>

#include "holdfast/generators/swap.hpp"
#include "holdfast/graph/adjacency.hpp"
#include "holdfast/optimize/problem.hpp"

namespace holdfast {

/// A network being rewired under a problem's rules. The problem must outlive it.
class Design {
 public:
  Design(const RewiringProblem& problem, std::vector<Link> links);

  const RewiringProblem& problem() const { return *problem_; }
  const Rewirer& rewirer() const { return rewirer_; }
  const Network& network() const { return rewirer_.network(); }
  /// With directions ignored.
  std::span<const Neighbour> neighbours(Node node) const {
    return {neighbours_.data() + start_[node], neighbours_.data() + start_[node + 1]};
  }
  /// In and out together. No swap changes them.
  const std::vector<std::uint32_t>& degrees() const { return degrees_; }

  /// How many links the original lacks, and how a swap would change that.
  LinkId changed() const { return changed_; }
  int change_by(const Swap& swap) const { return novelty(swap.after) - novelty(swap.before); }

  /// A random swap, if the draw gives one. Under a limit, changed links are drawn more often,
  /// since only their swaps can give changes back.
  std::optional<Swap> propose(Stream& random) const;

  /// Applies the swap if the rules allow it, and says whether they did.
  bool attempt(const Swap& swap);
  /// Takes back the last swap.
  void undo(const Swap& swap);

  /// Attempts so many random swaps (the paper's Algorithm 2).
  void randomize(std::uint64_t proposals, Stream& random);
  /// Attempts those of so many that move assortativity in the direction of `sign`, and says
  /// whether any was made.
  bool assort(std::uint64_t proposals, int sign, Stream& random);

 private:
  int novelty(std::span<const Link> links) const;
  void relist(const Swap& swap, const std::array<Link, 2>& old_links,
              const std::array<Link, 2>& new_links);
  bool joined(Node first, Node second);

  const RewiringProblem* problem_;
  Rewirer rewirer_;
  std::vector<Neighbour> neighbours_;
  std::vector<std::uint32_t> start_{0};
  std::vector<std::uint32_t> degrees_;
  LinkSet original_;
  LinkId changed_ = 0;
  std::vector<std::uint8_t> side_;
  std::array<std::vector<Node>, 2> reached_;
};

/// How a swap changes the sum over links of the product of their ends' values. With degrees for
/// values, that is the change in Pearson's assortativity up to a constant factor.
template <class Value>
double mixing_change(const Swap& swap, const std::vector<Value>& values) {
  const auto [a, d] = swap.after[0];
  const auto [c, b] = swap.after[1];
  return (static_cast<double>(values[a]) - values[c]) *
         (static_cast<double>(values[d]) - values[b]);
}

}  // namespace holdfast
