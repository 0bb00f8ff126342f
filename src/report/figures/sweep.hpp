// The grids of model parameters among an attack's cases.
#pragma once

#include <string>
#include <vector>

#include "report/figures/common.hpp"

namespace holdfast {

struct SweptParameter {
  std::string name;
  std::vector<double> values;  ///< Rising.
};

struct SweptCase {
  std::size_t row = 0;
  std::string attack;
  Rows places;  ///< For each swept parameter, which of its values.
};

/// The cases of one model and one metric.
struct Sweep {
  std::string model;
  std::string metric;
  std::vector<std::string> constants;      ///< "m = 2"
  std::vector<SweptParameter> parameters;  ///< At least one; that with the most values first.
  std::vector<SweptCase> cases;
};

std::vector<Sweep> find_sweeps(const Table& cases);

}  // namespace holdfast
