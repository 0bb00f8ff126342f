// The scheduling policy, free of threads, ranks and clocks so that it can be tested and simulated.
//
// Chunks shrink towards the end of the work. A rank stays on one pile for as long as it can, since
// each change of pile costs a context one way and a result the other.
#pragma once

#include <cstdint>
#include <deque>
#include <tuple>
#include <vector>

#include "holdfast/core/ranges.hpp"

namespace holdfast {

/// The units of a pile that are still to do.
struct Load {
  RangeSet units;
  double unit_seconds = 1;  ///< A guess, which measurements replace.
};

struct Piece {
  std::uint64_t pile = 0;
  Range units;
  double unit_seconds = 0;

  static auto fields(auto& self) { return std::tie(self.pile, self.units, self.unit_seconds); }
};

/// What one thread does at a go. It gives back what is left once it has overrun `seconds` by far.
struct Chunk {
  std::vector<Piece> pieces;
  double seconds = 0;

  static auto fields(auto& self) { return std::tie(self.pieces, self.seconds); }
};

class Dispatcher {
 public:
  /// `threads` holds each rank's number of them.
  Dispatcher(std::vector<Load> loads, const std::vector<unsigned>& threads);

  /// Chunks for ranks that have room, as (rank, chunk), until room or work runs out.
  std::vector<std::pair<std::size_t, Chunk>> deal();

  void finished(std::size_t rank, unsigned chunks);
  void measured(std::size_t pile, std::uint64_t units, double seconds);
  void give_back(const Piece& piece);

  bool empty() const { return units_left_ == 0; }

 private:
  struct Pile {
    Load load;
    std::uint64_t left = 0;
    bool listed = false;  // in open_
    double measured_units = 0;
    double measured_seconds = 0;
  };
  struct Rank {
    unsigned threads = 0;
    unsigned held = 0;
    bool listed = true;  // in waiting_
    std::size_t pile = 0;
  };

  Chunk next_chunk(Rank& rank);
  std::size_t next_pile();
  void list_pile(std::size_t pile);

  std::vector<Pile> piles_;
  std::vector<Rank> ranks_;
  std::deque<std::size_t> fresh_;    // piles that nobody has started, longest units first
  std::deque<std::size_t> open_;     // started piles, which idle ranks join in turn
  std::deque<std::size_t> waiting_;  // ranks that may have room
  double threads_ = 0;
  std::uint64_t units_left_ = 0;
  double seconds_left_ = 0;
};

}  // namespace holdfast
