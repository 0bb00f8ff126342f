#include "optimize/gauge.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "optimize/attack_trial.hpp"

namespace holdfast {
namespace {

class GeneralGauge final : public ObjectiveGauge {
 public:
  GeneralGauge(const Design& design, Objective objective)
      : design_(design), objective_(std::move(objective)) {}

  void redraw(Key key, std::size_t /*count*/) override { key_ = key; }
  void notice_change() override { trial_.reset(); }

  double sample(std::size_t number) override {
    if (!trial_) {
      trial_.emplace(design_.network(), objective_);
    } else if (!trial_->leaves_to_chance()) {
      return value_;
    }
    trial_->measure(key_, number, {&value_, 1});
    return value_;
  }

 private:
  const Design& design_;
  Objective objective_;
  Key key_;
  std::optional<AttackTrial> trial_;
  double value_ = 0;
};

/// R, with ties broken by a fixed ranking of the nodes. The attack itself draws among the tied at
/// every step, so that one swap sends all its later draws elsewhere; a ranking keeps the effect of
/// the swap local. Both are uniform: no node enters the top degree while that degree is being
/// cleared, but here a node passed over once is more likely to be passed over again.
class HubRemovalGauge final : public ObjectiveGauge {
 public:
  explicit HubRemovalGauge(const Design& design)
      : design_(design),
        nodes_(design.network().nodes),
        words_((nodes_ + 63) / 64),
        top_degree_(std::ranges::max(design.degrees())),
        cut_(design.network().links.size() + 1),
        giants_(cut_.size()),
        cut_after_(nodes_),
        parents_(nodes_),
        sizes_(nodes_) {
    // A row of bits for each degree would grow with the square of a hub's.
    waiting_.resize((std::size_t{top_degree_} + 1) * words_);
  }

  void redraw(Key key, std::size_t count) override {
    rankings_.resize(count);
    for (std::size_t number = 0; number < count; ++number) {
      auto& [node_at, rank_of] = rankings_[number];
      node_at.resize(nodes_);
      rank_of.resize(nodes_);
      std::iota(node_at.begin(), node_at.end(), Node{0});
      Stream(key, number).shuffle(node_at);
      for (Node rank = 0; rank < nodes_; ++rank) rank_of[node_at[rank]] = rank;
    }
  }

  void notice_change() override {}

  double sample(std::size_t number) override {
    const Node removed = attack(rankings_[number]);
    grow(removed == 0 ? 0 : cut_after_[removed - 1]);
    // The nodes that the attack did not reach are isolated, and the last step leaves nothing.
    std::uint64_t sum = nodes_ - removed;
    for (Node step = 0; step < removed; ++step) sum += giants_[cut_after_[step]];
    return static_cast<double>(sum - 1) / nodes_ / nodes_;
  }

 private:
  struct Ranking {
    std::vector<Node> node_at;
    std::vector<Node> rank_of;
  };

  /// Removes nodes until no link is left, lists the links as they are cut, and returns how many
  /// nodes it took.
  Node attack(const Ranking& ranking) {
    left_ = design_.degrees();
    std::uint32_t* const left = left_.data();
    std::uint64_t* const waiting = waiting_.data();
    const Node* const rank_of = ranking.rank_of.data();
    const std::size_t words = words_;
    for (Node node = 0, nodes = nodes_; node < nodes; ++node) {
      waiting[left[node] * words + rank_of[node] / 64] |= std::uint64_t{1} << rank_of[node] % 64;
    }
    Node removed = 0;
    Link* cut = cut_.data();
    for (std::uint32_t degree = top_degree_; degree > 0; --degree) {
      for (std::size_t word = 0; word < words; ++word) {
        std::uint64_t& tied = waiting[degree * words + word];
        while (tied != 0) {
          const Node node = ranking.node_at[word * 64 + std::countr_zero(tied)];
          tied &= tied - 1;
          left[node] = 0;
          for (const Neighbour neighbour : design_.neighbours(node)) {
            const std::uint32_t before = left[neighbour.node];
            const std::uint32_t alive = before > 0;
            const Node rank = rank_of[neighbour.node];
            const std::uint64_t bit = std::uint64_t{alive} << rank % 64;
            waiting[before * words + rank / 64] ^= bit;
            waiting[(before - alive) * words + rank / 64] ^= bit;
            left[neighbour.node] = before - alive;
            *cut = {node, neighbour.node};
            cut += alive;
          }
          cut_after_[removed++] = static_cast<LinkId>(cut - cut_.data());
        }
      }
    }
    return removed;
  }

  /// Fills giants_, by links cut. Unlike DisjointSets it has no branch to guess, which halves its
  /// time on a network that fits the cache.
  void grow(LinkId links) {
    std::iota(parents_.begin(), parents_.end(), Node{0});
    std::ranges::fill(sizes_, 1);
    Node* const parents = parents_.data();
    Node* const sizes = sizes_.data();
    const auto root_of = [&](Node node) {
      Node root = parents[parents[node]];
      while (parents[root] != root) root = parents[root] = parents[parents[root]];
      return parents[node] = root;
    };
    Node giant = giants_[links] = 1;
    while (links-- > 0) {
      const Node first = root_of(cut_[links].tail);
      const Node second = root_of(cut_[links].head);
      const Node exchange = (first ^ second) & (0U - (sizes[first] < sizes[second]));
      const Node large = first ^ exchange;
      const Node small = second ^ exchange;
      parents[small] = large;
      sizes[large] += sizes[small] & (0U - (large != small));
      giants_[links] = giant = std::max(giant, sizes[large]);
    }
  }

  const Design& design_;
  Node nodes_;
  std::size_t words_;
  std::uint32_t top_degree_;
  std::vector<Ranking> rankings_;
  std::vector<std::uint32_t> left_;     ///< Degrees; 0 once removed.
  std::vector<std::uint64_t> waiting_;  ///< For each degree above 0, the ranks that have it.
  std::vector<Link> cut_;
  std::vector<Node> giants_;
  std::vector<LinkId> cut_after_;
  std::vector<Node> parents_;
  std::vector<Node> sizes_;
};

}  // namespace

bool has_fast_gauge(const Objective& objective) { return to_string(objective) == kNodeRobustness; }

std::unique_ptr<ObjectiveGauge> make_gauge(const Design& design, const Objective& objective) {
  if (has_fast_gauge(objective)) return std::make_unique<HubRemovalGauge>(design);
  return std::make_unique<GeneralGauge>(design, objective);
}

}  // namespace holdfast
