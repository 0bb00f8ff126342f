#pragma once

#include "holdfast/jobs/kind.hpp"

namespace holdfast {

JobKind attack_kind();

}  // namespace holdfast
