// What rank 0 and a rank's crew say to each other. Piles are numbered through the whole job.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "holdfast/cluster/dispatcher.hpp"
#include "holdfast/core/bytes.hpp"

namespace holdfast {

struct Order {
  /// A piece whose pile differs from that of the piece before it, in this order or the last one,
  /// takes the next context that was sent ahead.
  std::vector<Chunk> chunks{};
  bool draining = false;  ///< No more work is in sight: an idle thread hands over its results.
  bool hand_over = false;
  bool halt = false;

  static auto fields(auto& self) {
    return std::tie(self.chunks, self.draining, self.hand_over, self.halt);
  }
};

struct Timing {
  std::uint64_t pile = 0;
  std::uint64_t units = 0;
  double seconds = 0;

  static auto fields(auto& self) { return std::tie(self.pile, self.units, self.seconds); }
};

struct Yield {
  std::uint64_t pile = 0;
  RangeSet units;
  std::vector<Bytes> outputs;

  static auto fields(auto& self) { return std::tie(self.pile, self.units, self.outputs); }
};

struct Failure {
  std::string message;
  bool bad_input = false;

  static auto fields(auto& self) { return std::tie(self.message, self.bad_input); }
};

struct Report {
  unsigned finished_chunks = 0;
  std::vector<Timing> timings{};
  std::vector<Piece> given_back{};
  std::vector<Yield> yields{};
  std::optional<Failure> failure{};
  int signal = 0;

  static auto fields(auto& self) {
    return std::tie(self.finished_chunks, self.timings, self.given_back, self.yields, self.failure,
                    self.signal);
  }
};

}  // namespace holdfast
