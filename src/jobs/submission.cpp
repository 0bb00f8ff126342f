#include "holdfast/jobs/submission.hpp"

#include "holdfast/cluster/slurm.hpp"
#include "holdfast/core/files.hpp"
#include "holdfast/formats/text_file.hpp"

namespace holdfast {
namespace {

// The job reads its own deadline from squeue; the signal is for sites where it cannot. SLURM may
// send it a minute early, which a short job cannot spare.
constexpr const char* kWarningSignal = "USR1@120";
constexpr double kShortestWarnedSeconds = 900;

bool long_enough_to_warn(const std::string& time) {
  if (time.empty() || std::isdigit(static_cast<unsigned char>(time[0])) == 0) return false;
  if (time.find('-') != std::string::npos) return true;
  if (time.find_first_not_of("0:") == std::string::npos) return false;
  // To sbatch, a bare number is minutes.
  const bool minutes = time.find_first_not_of("0123456789") == std::string::npos;
  return parse_duration(minutes ? time + "m" : time, "time") >= kShortestWarnedSeconds;
}

std::string site_template(const Settings& slurm) {
  const char* from_environment = std::getenv("HOLDFAST_SLURM_TEMPLATE");
  fs::path path = slurm.path("template");
  if (path.empty() && from_environment != nullptr) path = from_environment;
  return path.empty() ? std::string(default_batch_template()) : read_text_file(path);
}

}  // namespace

std::string submission_script(const Job& job, const fs::path& job_file, const fs::path& out,
                              std::vector<std::string> arguments) {
  const Settings& slurm = job.slurm;
  const fs::path result = fs::absolute(out);
  BatchJob batch{
      {},     slurm.all("module"), slurm.text("launcher"), fs::read_symlink("/proc/self/exe"),
      result, std::move(arguments)};
  batch.arguments.insert(batch.arguments.begin(), {"run", fs::absolute(job_file).string()});

  auto& directives = batch.directives;
  directives = {
      {"--job-name", slurm.given("name") ? slurm.text("name") : job_file.stem().string()},
      {"--output", log_pattern(suffixed(result, ".log"))},
      {"--nodes", std::to_string(slurm.count("nodes", 1))},
      {"--ntasks-per-node",
       slurm.given("tasks-per-node") ? std::to_string(slurm.count("tasks-per-node", 1)) : "1"}};
  // One rank with a thread for each core keeps the master's work least.
  if (!slurm.given("tasks-per-node") && !slurm.given("cpus-per-task")) {
    directives.emplace_back("--exclusive", "");
  }
  for (const std::string key :
       {"cpus-per-task", "time", "partition", "account", "qos", "constraint", "mem"}) {
    if (slurm.given(key)) directives.emplace_back("--" + key, slurm.text(key));
  }
  if (long_enough_to_warn(slurm.text("time"))) directives.emplace_back("--signal", kWarningSignal);
  for (const std::string& option : slurm.all("sbatch")) {
    const std::size_t equals = option.find('=');
    directives.emplace_back(option.substr(0, equals),
                            equals == std::string::npos ? "" : option.substr(equals + 1));
  }
  return batch_script(batch, site_template(slurm));
}

}  // namespace holdfast
