#include "holdfast/optimize/study.hpp"

#include <algorithm>

#include "holdfast/core/text.hpp"
#include "holdfast/envelope/sampler.hpp"
#include "optimize/search.hpp"

namespace holdfast {
namespace {

std::vector<std::string> algorithm_names() {
  return {"anneal", "moea0", "p-moeanet", "p-rv-moeanet", "sp-rv-moeanet"};
}

std::vector<Scores> scores_of(const std::vector<RewiringOutcome>& outcomes) {
  std::vector<Scores> scores(outcomes.size());
  std::ranges::transform(outcomes, scores.begin(),
                         [](const RewiringOutcome& outcome) { return outcome.solution.scores; });
  return scores;
}

}  // namespace

Algorithm parse_algorithm(std::string_view name) {
  return static_cast<Algorithm>(parse_choice(name, algorithm_names(), "algorithm"));
}

std::string to_string(Algorithm algorithm) {
  return algorithm_names().at(static_cast<std::size_t>(algorithm));
}

std::uint32_t generations_of(Algorithm algorithm, const SearchSettings& settings) {
  if (settings.generations > 0) return settings.generations;
  return algorithm == Algorithm::anneal ? 60 : 200;
}

double SearchResult::hypervolume() const { return holdfast::hypervolume(scores_of(front)); }

/// One search, with what all algorithms share: the archive, the history and the final scoring.
class RewiringStudy::Run {
 public:
  Run(const RewiringProblem& problem, const SearchSettings& settings, SearchResult blank)
      : problem_(problem),
        settings_(settings),
        generations_(generations_of(blank.algorithm, settings)),
        key_(seed_key(settings.seed)
                 .with(encode(content_key(problem.original)))
                 .with(to_string(blank.algorithm))
                 .with(blank.run)),
        search_(blank.algorithm == Algorithm::anneal
                    ? annealing_search(problem, settings)
                    : evolutionary_search(problem, blank.algorithm, settings)),
        state_{.result = std::move(blank)} {}

  const SearchResult& result() const { return state_.result; }
  std::uint32_t generations() const { return generations_; }
  std::size_t tasks_out() const { return state_.tasks_out; }

  /// Takes the outcomes of its last tasks, and gives the next; none once it is finished.
  std::vector<RewiringTask> advance(std::vector<RewiringOutcome> outcomes) {
    SearchResult& result = state_.result;
    if (!result.front.empty()) return {};
    for (const RewiringOutcome& outcome : outcomes) {
      result.evaluations[0] += outcome.evaluations[0];
      result.evaluations[1] += outcome.evaluations[1];
    }
    if (searched()) {
      result.original = outcomes.front();
      result.front = picked(outcomes, thinned_front(scores_of(outcomes), settings_.most_solutions));
      return issued({});
    }

    std::vector<Solution>& archive = state_.archive;
    for (const RewiringOutcome& outcome : outcomes) archive.push_back(outcome.solution);
    archive = picked(archive, pareto_front(scores_of(archive)));
    while (!searched()) {
      SearchTurn turn{std::exchange(outcomes, {}), archive,
                      static_cast<std::uint32_t>(result.history.size()),
                      Stream(key_.with("turn"), state_.turns++)};
      std::vector<RewiringTask> tasks = search_->advance(turn);
      if (!tasks.empty()) return issued(std::move(tasks));
      result.history.push_back({hypervolume(scores_of(archive)), result.evaluations});
    }
    return issued(final_tasks());
  }

  Bytes save() const { return encode(std::pair(state_, search_->save())); }
  void restore(std::string_view bytes) {
    auto [state, search] = decode<std::pair<State, Bytes>>(bytes);
    state_ = std::move(state);
    search_->restore(search);
  }

 private:
  struct State {
    SearchResult result;
    std::vector<Solution> archive{};
    std::uint64_t turns = 0;
    std::uint64_t tasks_out = 0;

    static auto fields(auto& self) {
      return std::tie(self.result, self.archive, self.turns, self.tasks_out);
    }
  };

  bool searched() const { return state_.result.history.size() > generations_; }

  /// The original comes first.
  std::vector<RewiringTask> final_tasks() const {
    constexpr auto kFinal = RewiringTask::Move::final_score;
    std::vector<RewiringTask> tasks{{.move = kFinal, .links = problem_.original.links}};
    for (const std::size_t at :
         thinned_front(scores_of(state_.archive), settings_.most_solutions)) {
      const std::vector<Link>& links = state_.archive[at].links;
      if (links != problem_.original.links) tasks.push_back({.move = kFinal, .links = links});
    }
    return tasks;
  }

  std::uint64_t realizations(const Objective& objective) const {
    if (!searched()) return is_costly(objective) ? 1 : 128;
    if (settings_.final_realizations > 0 && is_costly(objective)) /*TMP*/
      return settings_.final_realizations;
    return is_costly(objective) ? 10 : 2000;
  }

  std::vector<RewiringTask> issued(std::vector<RewiringTask> tasks) {
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      RewiringTask& task = tasks[index];
      task.problem = state_.result.problem;
      task.move_key = key_.with(state_.turns).with(index);
      task.score_key = key_.with(searched() ? "fresh" : "fixed");
      task.realizations = {realizations(problem_.objectives[0]),
                           realizations(problem_.objectives[1])};
    }
    state_.tasks_out = tasks.size();
    return tasks;
  }

  const RewiringProblem& problem_;
  const SearchSettings& settings_;
  std::uint32_t generations_;
  Key key_;
  std::unique_ptr<FrontSearch> search_;
  State state_;
};

RewiringStudy::RewiringStudy(std::vector<RewiringProblem> problems, SearchSettings settings)
    : settings_(std::move(settings)), round_{std::move(problems), {}} {
  for (std::uint32_t problem = 0; problem < round_.problems.size(); ++problem) {
    for (const Algorithm algorithm : settings_.algorithms) {
      for (std::uint32_t run = 0; run < settings_.runs; ++run) {
        runs_.push_back(std::make_unique<Run>(round_.problems[problem], settings_,
                                              SearchResult{problem, algorithm, run}));
      }
    }
  }
  absorb({});
}

RewiringStudy::~RewiringStudy() = default;

void RewiringStudy::absorb(std::vector<RewiringOutcome> outcomes) {
  round_.tasks.clear();
  auto next = std::make_move_iterator(outcomes.begin());
  for (const auto& run : runs_) {
    const auto first = std::exchange(next, next + static_cast<std::ptrdiff_t>(run->tasks_out()));
    std::ranges::move(run->advance({first, next}), std::back_inserter(round_.tasks));
  }
}

std::uint64_t RewiringStudy::generations_done() const {
  std::uint64_t done = 0;
  for (const auto& run : runs_) done += std::max<std::size_t>(run->result().history.size(), 1) - 1;
  return done;
}

std::uint64_t RewiringStudy::generations_in_all() const {
  std::uint64_t all = 0;
  for (const auto& run : runs_) all += run->generations();
  return all;
}

Bytes RewiringStudy::save() const {
  std::vector<Bytes> runs(runs_.size());
  std::ranges::transform(runs_, runs.begin(), &Run::save);
  return encode(std::tie(round_.tasks, runs));
}

void RewiringStudy::restore(std::string_view bytes) {
  auto [tasks, runs] = decode<std::pair<std::vector<RewiringTask>, std::vector<Bytes>>>(bytes);
  round_.tasks = std::move(tasks);
  for (std::size_t run = 0; run < runs_.size(); ++run) runs_[run]->restore(runs.at(run));
}

std::vector<SearchResult> RewiringStudy::results() const {
  std::vector<SearchResult> results(runs_.size());
  std::ranges::transform(runs_, results.begin(), &Run::result);
  return results;
}

}  // namespace holdfast
