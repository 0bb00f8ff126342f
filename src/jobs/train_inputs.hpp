#pragma once

#include <memory>
#include <string>
#include <vector>

#include "holdfast/jobs/job.hpp"

namespace holdfast {

struct TrainInput {
  std::shared_ptr<const NetworkInput> input;
  std::string group;
  bool test = false;
};

/// A job's training and test networks, with no group on both sides. Refuses too few.
std::vector<TrainInput> train_inputs(const Job& job);

}  // namespace holdfast
