#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "cluster/messages.hpp"

namespace holdfast {

/// The computing threads of one rank. Its methods are for the rank's main thread.
class Crew {
 public:
  explicit Crew(unsigned threads);
  /// Waits a moment for threads inside a unit, then abandons them.
  ~Crew();

  void add_context(std::shared_ptr<const Bytes> context);
  void accept(Order order);

  /// What the threads have to say, waiting up to `seconds` for it.
  std::optional<Report> report(double seconds);

 private:
  struct Desk;
  struct Pile;
  struct Task;
  class Hand;

  std::shared_ptr<Desk> desk_;
  std::vector<std::thread> threads_;
  std::deque<std::shared_ptr<const Bytes>> contexts_;
  std::shared_ptr<Pile> last_pile_;
};

/// How long a main thread sleeps between looks for letters, after `quiet` seconds without any.
/// A blocking receive would burn a core.
inline double poll_pause(double quiet) { return std::clamp(quiet / 16, 2e-5, 4e-3); }

}  // namespace holdfast
