#pragma once

#include <filesystem>
#include <string_view>

#include "holdfast/jobs/job.hpp"

namespace holdfast {

/// As read_job_file(), with `text` for the content of `path`. It also reads a result's `job`.
Job parse_job(std::string_view text, const std::filesystem::path& path);

}  // namespace holdfast
