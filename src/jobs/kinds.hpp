#pragma once

#include "holdfast/jobs/kind.hpp"

namespace holdfast {

JobKind attack_kind();
JobKind rank_kind();
JobKind repair_kind();
JobKind train_kind();
JobKind optimize_kind();

}  // namespace holdfast
