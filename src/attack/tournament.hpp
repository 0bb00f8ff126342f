#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include "holdfast/attack/attack.hpp"

namespace holdfast {

/// The best of some items. The default is the best of none.
struct Standing {
  std::uint64_t rank = std::numeric_limits<std::uint64_t>::max();  ///< Lower is better.
  std::uint32_t ties = 0;                                          ///< How many have that rank.
  std::uint32_t first = kNone;                                     ///< The least of those.

  bool operator==(const Standing&) const = default;
};

/// The rank of a score, and the score of a rank.
inline std::uint64_t oriented(std::uint64_t score, First first) {
  return first == First::low ? score : ~score - 1;
}

/// A binary tree of standings, in storage of twice as many cells as it has players.
class Tournament {
 public:
  explicit Tournament(std::span<Standing> cells) : cells_(cells) {}

  const Standing& winner() const { return cells_[1]; }

  /// Returns whether the winner's standing changed. O(log players).
  bool set(std::size_t player, Standing standing) {
    for (std::size_t cell = players() + player; cells_[cell] != standing; cell /= 2) {
      cells_[cell] = standing;
      if (cell == 1) return true;
      const Standing& rival = cells_[cell ^ 1];
      if (rival.rank < standing.rank) {
        standing = rival;
      } else if (rival.rank == standing.rank) {
        standing = {rival.rank, standing.ties + rival.ties, std::min(standing.first, rival.first)};
      }
    }
    return false;
  }

  /// The player that holds tie number `tie` of the winner's, which becomes a number among its own.
  std::size_t holder(std::uint32_t& tie) const {
    std::size_t cell = 1;
    while (cell < players()) {
      const Standing& left = cells_[2 * cell];
      const std::uint32_t on_left = left.rank == winner().rank ? left.ties : 0;
      const bool right = tie >= on_left;
      tie -= right ? on_left : 0;
      cell = 2 * cell + (right ? 1 : 0);
    }
    return cell - players();
  }

  const Standing& operator[](std::size_t player) const { return cells_[players() + player]; }

 private:
  std::size_t players() const { return cells_.size() / 2; }

  std::span<Standing> cells_;
};

}  // namespace holdfast
