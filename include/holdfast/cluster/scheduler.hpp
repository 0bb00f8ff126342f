// One scheduler for threads and ranks. Rank 0 deals the work and computes too; the others serve.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "holdfast/cluster/computer.hpp"
#include "holdfast/cluster/dispatcher.hpp"
#include "holdfast/cluster/world.hpp"

namespace holdfast {

enum class Directive : std::uint8_t {
  go_on,
  hand_over,  ///< Threads send the results that they hold, and go on.
  halt,       ///< They send them and stop. The round ends when all have.
  leave,      ///< The round ends now, without them.
};

/// Its functions are called on rank 0's main thread.
struct Round {
  std::vector<Load> loads;
  /// A pile's context, from context_for().
  std::function<Bytes(std::size_t pile)> context;
  /// Units that were computed, though their results may still be with the thread.
  std::function<void(std::size_t pile, std::uint64_t units)> computed;
  /// Every unit's results come exactly once.
  std::function<void(std::size_t pile, const RangeSet& units, std::vector<Bytes> outputs)> collect;
  /// Called many times a second.
  std::function<Directive()> direct;
};

class Crew;

class Scheduler {
 public:
  /// On rank 0, once for each World. `threads` is per rank; 0 means each rank's share of the cores.
  Scheduler(World& world, unsigned threads);
  ~Scheduler();

  std::size_t ranks() const { return threads_.size(); }
  unsigned threads() const;

  /// False if the round was cut short. An exception on any thread of any rank is thrown here.
  /// After either, no further round may be run.
  bool run(Round round);

 private:
  class Master;

  World& world_;
  std::unique_ptr<Crew> crew_;
  std::vector<unsigned> threads_;
  std::uint64_t piles_so_far_ = 0;
};

/// The whole life of a rank other than 0. Returns the exit status that rank 0 gave.
int serve(World& world);

/// Rank 0's last act, with or without a Scheduler before it.
void dismiss(World& world, int status);

/// Whether a thread was left inside a long unit. The process must then end without destructors.
bool threads_abandoned();

}  // namespace holdfast
