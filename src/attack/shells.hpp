// The out-in attack's default: always remove a link with the lowest sum of its ends' degrees. Which
// links go before that sum first passes any level does not depend on ties, just as with k-cores. So
// the order falls into fixed shells, and each is peeled alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "holdfast/graph/network.hpp"
#include "holdfast/random/stream.hpp"

namespace holdfast {

struct Shell {
  std::vector<LinkId> links;
  /// Two for each link. The vertices are renumbered, those that occur twice or more first.
  std::vector<std::uint32_t> ends;
  std::vector<std::uint32_t> scores;       ///< When the shell's turn comes.
  std::vector<std::uint32_t> occurrences;  ///< By vertex.
};

/// `links` are those of `network` that may be removed. Directions are ignored.
std::vector<Shell> find_shells(const Network& network, const std::vector<LinkId>& links);

/// Peels any shell, keeping its links sorted by score (Batagelj and Zaveršnik 2003). A removal
/// costs a few nanoseconds for each link of the shell that it touches.
class BucketPeeler {
 public:
  explicit BucketPeeler(Shell shell);

  std::size_t size() const { return links_.size(); }
  void peel(Stream& random, std::uint32_t* order);

 private:
  struct Entry {
    std::uint32_t score;
    std::uint32_t place;
  };
  struct Row {
    std::uint32_t begin;
    std::uint32_t end;
  };
  struct State {
    std::vector<Entry> entries;           ///< By link.
    std::vector<std::uint32_t> sorted;    ///< The removed links, then the others by score.
    std::vector<std::uint32_t> starts;    ///< In `sorted`, by score.
    std::vector<Row> rows;                ///< By vertex: its share of `touching`.
    std::vector<std::uint32_t> touching;  ///< Positions in `ends_`, of links that are left.
    std::vector<std::uint32_t> slots;     ///< The inverse of `touching`.
  };

  std::vector<LinkId> links_;
  std::vector<std::uint32_t> ends_;
  State intact_;
  State now_;
};

}  // namespace holdfast
