#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace holdfast::test {

/// Calls `check` once under each vector instruction set that this machine has.
inline void for_each_vector_target(const auto& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace holdfast::test
