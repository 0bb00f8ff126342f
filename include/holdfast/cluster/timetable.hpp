#pragma once

#include <string>

#include "holdfast/cluster/scheduler.hpp"

namespace holdfast {

/// When a job saves and when it stops. Times are seconds from any fixed moment.
class Timetable {
 public:
  /// The work is on disk by `deadline`, which may be infinite.
  Timetable(double now, double checkpoint_every, double deadline);

  struct Advice {
    Directive directive = Directive::go_on;
    bool checkpoint = false;
  };
  Advice advise(double now, int signal);

  /// Why the job is stopping, or empty.
  const std::string& stop_reason() const { return stop_reason_; }

 private:
  double grace_;   // between asking the threads for their results and saving them
  double period_;  // keeps saved results younger than the interval, with time to write them
  double next_checkpoint_;
  double halt_at_;
  double leave_at_;
  bool asked_ = false;
  std::string stop_reason_;
};

/// Seconds on a clock that never jumps.
double steady_seconds();
void sleep_seconds(double seconds);

}  // namespace holdfast
