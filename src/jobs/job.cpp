#include "holdfast/jobs/job.hpp"

#include "holdfast/jobs/kind.hpp"

namespace holdfast {

const Options& running_options() {
  using enum Option::Type;
  static const Options options{
      {"out", path, "the result file (default: the job's kind and a hash of its identity)"},
      {"force", flag, "start afresh, and keep the old result as a backup"},
      {"threads", count, "computing threads for each rank (default: its share of the cores)"},
      {"time-limit", text, "save and stop within this time: seconds, 90m, 2h or HH:MM:SS"},
      {"checkpoint-every", text, "seconds between checkpoints", {"60"}},
  };
  return options;
}

Options job_options(const std::string& kind) {
  const Option seed{"seed", Option::Type::count, "fixes every random choice", {"1"}};
  return job_kind(kind).options + Options{seed} + reading_options() + running_options();
}

const Options& slurm_options() {
  using enum Option::Type;
  static const Options options{
      {"nodes", count, "nodes to ask for", {"1"}},
      {"tasks-per-node", count, "ranks on each node (default: 1, on whole nodes)"},
      {"cpus-per-task", count, "cores, and so threads, for each rank"},
      {"time", text, "the time limit of each run, as sbatch takes it"},
      {"partition", text, "the partition"},
      {"account", text, "the account to charge"},
      {"qos", text, "the quality of service"},
      {"constraint", text, "features that the nodes must have"},
      {"mem", text, "memory for each node, such as 8G"},
      {"name", text, "the job's name (default: the job file's)"},
      {"module", text, "an environment module to load", {}, "modules"},
      {"sbatch",
       text,
       "any other option of sbatch, such as --sbatch=--mail-type=END",
       {},
       "sbatch"},
      {"launcher", text, "the command that starts the ranks (default: srun --mpi=pmix)"},
      {"template", path,
       "the site's batch script (default: $HOLDFAST_SLURM_TEMPLATE, or built in)"},
  };
  return options;
}

}  // namespace holdfast
