// Looking at a job from outside. Nothing here changes a file.
#pragma once

#include <filesystem>

#include "holdfast/store/result_file.hpp"

namespace holdfast {

/// One row: state (running, stopped or complete), done, total, checkpoint, owner.
Table job_status(const std::filesystem::path& out);

/// The finished result or, for a job that is running or stopped, one made from its checkpoints.
ResultFile open_result(const std::filesystem::path& out);

}  // namespace holdfast
