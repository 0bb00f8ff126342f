// The default search. A few chains anneal on cheap stand-ins, each with its own balance between the
// objectives, and are scored exactly once a generation. A costly objective is rugged in ways that
// no stand-in sees, so the later generations polish: they try single swaps that the guide accepts
// on those networks whose improvement would add most hypervolume.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>

#include "optimize/gauge.hpp"
#include "optimize/search.hpp"
#include "optimize/walk.hpp"

namespace holdfast {
double knob(const char* k, double d);
namespace {

class AnnealingSearch final : public FrontSearch {
 public:
  AnnealingSearch(const RewiringProblem& problem, const SearchSettings& settings)
      : problem_(problem),
        polishes_(std::ranges::any_of(problem.objectives, is_costly)),
        chain_count_(settings.population > 0 ? settings.population : 4),
        annealing_generations_((generations_of(Algorithm::anneal, settings) + polishes_) /
                               (polishes_ ? 2 : 1)) {}

  Tasks advance(SearchTurn& turn) override {
    if (turn.outcomes.empty()) {
      if (turn.generation == 0)
        return {{.move = Move::calibrate, .links = problem_.original.links}};
      return turn.generation <= annealing_generations_ ? anneal(turn.generation) : polish(turn);
    }
    if (turn.generation == 0) {
      start_chains(turn.outcomes[0]);
    } else if (turn.generation <= annealing_generations_) {
      chains_ = turn.outcomes;
      if (knob("V", 0) > 0 && turn.generation % 5 == 0) {
        for (auto& c : chains_) printf("(%.4f %.4f) ", c.solution.scores[0], c.solution.scores[1]);
        puts("");
      }
    }
    if (polishes_ && turn.generation > 0) keep_promising(std::move(turn.outcomes));
    return {};
  }

  Bytes save() const override { return encode(std::tie(chains_, promising_)); }
  void restore(std::string_view bytes) override {
    using Outcomes = std::vector<RewiringOutcome>;
    std::tie(chains_, promising_) = decode<std::tuple<Outcomes, Outcomes>>(bytes);
  }

 private:
  using Move = RewiringTask::Move;

  // In the calibrated units, where a typical swap changes each term by 1.
  const double kFirstTemperature = knob("T0", 0.1);
  const double kLastTemperature = knob("T1", 0.015);

  void start_chains(const RewiringOutcome& calibrated) {
    const Guide& unit = calibrated.guide;
    if (knob("V", 0) > 0)
      printf("unit %g %g res %g mix %g\n", unit.objectives[0], unit.objectives[1], unit.resistance,
             unit.mixing);
    const std::array sampled{stand_in(problem_.objectives[0]).has_value(),
                             stand_in(problem_.objectives[1]).has_value()};
    for (std::uint32_t chain = 0; chain < chain_count_; ++chain) {
      const double place =
          chain_count_ == 1 ? 0.5 : static_cast<double>(chain) / (chain_count_ - 1);
      Guide guide;
      if (sampled[0] && sampled[1]) {
        const double share = 0.05 + 0.9 * place;
        guide.objectives = {unit.objectives[0] * (1 - share), unit.objectives[1] * share};
      } else {
        const double strength = knob("LO", 0.3) * std::pow(knob("HI", 3) / knob("LO", 0.3), place);
        guide = {unit.objectives, unit.resistance * strength,
                 unit.mixing * strength * knob("MIX", 1)};
      }
      chains_.push_back({.solution = calibrated.solution, .guide = guide});
    }
  }

  Tasks anneal(std::uint32_t generation) const {
    const bool fast = std::ranges::all_of(problem_.objectives, [](const Objective& objective) {
      return !stand_in(objective) || has_fast_gauge(*stand_in(objective));
    });
    const double progress = static_cast<double>(generation) / annealing_generations_;
    // Changes are spent gradually, so that they go to the swaps that are worth most.
    const auto aim = static_cast<LinkId>(std::min(1.0, 1.25 * progress) * problem_.most_changed);
    Tasks tasks;
    for (const RewiringOutcome& chain : chains_) {
      tasks.push_back({
          .move = Move::anneal,
          .links = chain.solution.links,
          .proposals = (fast ? static_cast<std::uint64_t>(knob("S", 20)) : 2UL) *
                       problem_.original.link_count(),
          .guide = chain.guide,
          .temperature =
              kFirstTemperature * std::pow(kLastTemperature / kFirstTemperature, progress),
          .aimed_changes = problem_.limits_changes() ? std::max(aim, 2U) : kNone,
      });
    }
    return tasks;
  }

  Tasks polish(SearchTurn& turn) const {
    std::vector<double> promise = promise_of(promising_);
    for (double& weight : promise) weight = std::pow(weight, knob("GR", 2));
    Tasks tasks;
    while (tasks.size() < static_cast<std::size_t>(knob("W", 3)) * chain_count_) {
      const RewiringOutcome& parent = promising_[spin_roulette(promise, turn.random)];
      Guide guide = parent.guide;
      const double tilt = std::exp2(knob("TI", 1) * (2 * turn.random.uniform() - 1));
      guide.resistance *= tilt;
      guide.mixing *= tilt * std::exp2(knob("TM", .3) * (2 * turn.random.uniform() - 1));
      tasks.push_back(
          {.move = Move::anneal,
           .links = parent.solution.links,
           .proposals = 5UL * problem_.original.link_count(),
           .guide = guide,
           .temperature = kLastTemperature,
           .most_swaps = 1U << turn.random.below(static_cast<unsigned>(knob("SW", 8)))});
    }
    return tasks;
  }

  /// The hypervolume that each would add if its costly scores rose by a few per cent.
  std::vector<double> promise_of(const std::vector<RewiringOutcome>& candidates) const {
    const double kHopedRise = knob("RISE", 1.03);
    std::vector<Scores> points;
    for (const RewiringOutcome& candidate : candidates) points.push_back(candidate.solution.scores);
    const double now = hypervolume(points);
    std::vector<double> promise;
    for (Scores& point : points) {
      const Scores actual = point;
      for (std::size_t which = 0; which < 2; ++which) {
        point[which] *= is_costly(problem_.objectives[which]) ? kHopedRise : knob("R1", 1.01);
      }
      promise.push_back(std::max(0.0, hypervolume(points) - now));
      point = actual;
    }
    return promise;
  }

  void keep_promising(std::vector<RewiringOutcome> outcomes) {
    std::ranges::move(outcomes, std::back_inserter(promising_));
    const std::vector<double> promise = promise_of(promising_);
    std::vector<std::size_t> order(promise.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return promise[at]; });
    order.resize(std::min<std::size_t>(order.size(), 10UL * chain_count_));
    promising_ = picked(promising_, order);
  }

  const RewiringProblem& problem_;
  bool polishes_;
  std::uint32_t chain_count_;
  std::uint32_t annealing_generations_;
  std::vector<RewiringOutcome> chains_;
  std::vector<RewiringOutcome> promising_;
};

}  // namespace

std::unique_ptr<FrontSearch> annealing_search(const RewiringProblem& problem,
                                              const SearchSettings& settings) {
  return std::make_unique<AnnealingSearch>(problem, settings);
}

}  // namespace holdfast
