#include "holdfast/optimize/tasks.hpp"

#include "holdfast/topology/statistics.hpp"
#include "optimize/walk.hpp"

namespace holdfast {

RewiringOutcome RewiringRound::run(std::size_t index) const {
  using Move = RewiringTask::Move;
  const RewiringTask& task = tasks[index];
  const RewiringProblem& problem = problems[task.problem];
  Design design(problem, task.links);
  Stream random(task.move_key);
  RewiringOutcome outcome;
  switch (task.move) {
    case Move::none:
      break;
    case Move::calibrate:
      outcome.guide = calibrate_guide(design, random);
      break;
    case Move::anneal:
    case Move::climb:
      outcome.guide = walk(design, task, random, outcome.evaluations);
      break;
    case Move::assort:
      design.assort(task.effort, 1, random);
      break;
    case Move::final_score:
      outcome.mean_distance = mean_distance(design.network());
      outcome.changed = design.changed();
      break;
  }

  outcome.solution.links = design.network().links;
  for (std::size_t which = 0; which < 2; ++which) {
    const Objective& objective = problem.objectives[which];
    const ObjectiveValue value = measure_objective(
        design.network(), objective, task.score_key.with(which), task.realizations[which]);
    outcome.solution.scores[which] = value.mean;
    outcome.errors[which] = value.se;
    outcome.evaluations[which] += is_costly(objective) ? value.realizations : 1;
  }
  return outcome;
}

}  // namespace holdfast
