#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "holdfast/jobs/job.hpp"

namespace holdfast {

/// The batch script that runs the job in `job_file`, with `arguments` after that file's name.
/// `out` is its result, beside which the log goes.
std::string submission_script(const Job& job, const std::filesystem::path& job_file,
                              const std::filesystem::path& out, std::vector<std::string> arguments);

}  // namespace holdfast
