#include <algorithm>

#include "attack/attacks.hpp"

namespace holdfast {
namespace {

class OutInScores {
 public:
  OutInScores(const Network& network, const Attack& attack)
      : network_(network),
        first_(attack.first),
        ties_(attack.ties),
        heads_(network.directed ? network.nodes : 0),
        degree_(network.nodes + heads_) {
    for (const auto [tail, head] : network.links) {
      ++degree_[tail];
      ++degree_[heads_ + head];
    }
  }

  std::uint64_t rank(LinkId link) const {
    const std::uint64_t out = degree_[network_.links[link].tail];
    const std::uint64_t sum = out + degree_[heads_ + network_.links[link].head];
    return (first_ == First::low ? sum : kNone - sum) << 32 | (ties_ == Ties::out_degree ? out : 0);
  }

  void remove(LinkId link) {
    --degree_[network_.links[link].tail];
    --degree_[heads_ + network_.links[link].head];
  }

 private:
  const Network& network_;
  First first_;
  Ties ties_;
  Node heads_;
  std::vector<std::uint32_t> degree_;
};

class OutInAttacker final : public StepwiseAttacker {
 public:
  OutInAttacker(OutInScores scores, Ties ties, Candidates candidates)
      : StepwiseAttacker(std::move(candidates)), intact_(std::move(scores)), ties_(ties) {}

  bool leaves_to_chance() const override { return ties_ != Ties::first && removals() > 1; }

 private:
  void draw_one(Stream& random, std::span<std::uint32_t> order) override {
    OutInScores scores = intact_;
    std::vector<LinkId> left = candidates().removable;
    std::vector<LinkId> tied;
    for (LinkId& next : order) {
      tied.assign(1, left[0]);
      for (const LinkId link : std::span(left).subspan(1)) {
        if (scores.rank(link) > scores.rank(tied[0])) continue;
        if (scores.rank(link) < scores.rank(tied[0])) tied.clear();
        tied.push_back(link);
      }
      next = tied[ties_ == Ties::first ? 0 : random.below(tied.size())];
      scores.remove(next);
      std::erase(left, next);
    }
  }

  OutInScores intact_;
  Ties ties_;
};

}  // namespace

std::unique_ptr<Attacker> out_in_attack(const Network& network, const Attack& attack,
                                        Candidates candidates) {
  OutInScores scores(network, attack);
  if (attack.adaptive) {
    return std::make_unique<OutInAttacker>(std::move(scores), attack.ties, std::move(candidates));
  }
  std::vector<std::uint64_t> ranks(network.links.size());
  for (LinkId link = 0; link < ranks.size(); ++link) ranks[link] = scores.rank(link);
  return ranked_attack(std::move(candidates), ranks, attack.ties);
}

}  // namespace holdfast
