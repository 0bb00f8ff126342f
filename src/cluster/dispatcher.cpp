#include "holdfast/cluster/dispatcher.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace holdfast {
namespace {

// Both bounds on a chunk's time grow with the threads, to keep the master's message rate down.
constexpr double kShortestChunk = 2e-3;
constexpr double kShortestChunkPerThread = 2e-5;
constexpr double kLongestChunk = 0.5;
constexpr double kLongestChunkPerThread = 2e-4;
constexpr double kChunksLeftPerThread = 3;
// Bounds the contexts that travel with a chunk.
constexpr std::size_t kMostPieces = 256;
// With fewer units than this for each thread, one that waits behind another would hold up the end.
constexpr double kPlentifulUnits = 8;

}  // namespace

Dispatcher::Dispatcher(std::vector<Load> loads, const std::vector<unsigned>& threads) {
  for (Load& load : loads) {
    const std::uint64_t units = load.units.size();
    if (units > 0) fresh_.push_back(piles_.size());
    units_left_ += units;
    seconds_left_ += static_cast<double>(units) * load.unit_seconds;
    piles_.push_back({.load = std::move(load), .left = units});
  }
  std::ranges::stable_sort(fresh_, std::greater{},
                           [&](std::size_t pile) { return piles_[pile].load.unit_seconds; });
  for (const unsigned count : threads) {
    waiting_.push_back(ranks_.size());
    ranks_.push_back({.threads = count, .pile = piles_.size()});
    threads_ += count;
  }
}

std::vector<std::pair<std::size_t, Chunk>> Dispatcher::deal() {
  std::vector<std::pair<std::size_t, Chunk>> dealt;
  while (!empty() && !waiting_.empty()) {
    const std::size_t index = waiting_.front();
    waiting_.pop_front();
    Rank& rank = ranks_[index];
    const bool plentiful = static_cast<double>(units_left_) > kPlentifulUnits * threads_;
    const unsigned ahead = plentiful ? 1 + rank.threads / 4 : 0;
    rank.listed = rank.held < rank.threads + ahead;
    if (!rank.listed) continue;
    ++rank.held;
    dealt.emplace_back(index, next_chunk(rank));
    waiting_.push_back(index);
  }
  return dealt;
}

Chunk Dispatcher::next_chunk(Rank& rank) {
  const double budget = std::clamp(seconds_left_ / (kChunksLeftPerThread * threads_),
                                   std::max(kShortestChunk, kShortestChunkPerThread * threads_),
                                   std::max(kLongestChunk, kLongestChunkPerThread * threads_));
  Chunk chunk;
  while (!empty() && chunk.pieces.size() < kMostPieces) {
    if (rank.pile == piles_.size() || piles_[rank.pile].left == 0) rank.pile = next_pile();
    Pile& pile = piles_[rank.pile];
    const double unit_seconds = pile.load.unit_seconds;
    const auto left = static_cast<double>(pile.left);
    const double fitting = std::min(std::floor((budget - chunk.seconds) / unit_seconds), left);
    // A sliver at the chunk's end would split a pile that the next chunk can take whole.
    if (!chunk.pieces.empty() && fitting < left && (fitting < 1 || chunk.seconds > budget / 2)) {
      break;
    }
    const Range units =
        pile.load.units.take_first(static_cast<std::uint64_t>(std::max(fitting, 1.0)));
    const double seconds = static_cast<double>(units.size()) * unit_seconds;
    chunk.pieces.push_back({rank.pile, units, unit_seconds});
    chunk.seconds += seconds;
    pile.left -= units.size();
    units_left_ -= units.size();
    seconds_left_ -= seconds;
  }
  chunk.seconds = std::max(chunk.seconds, budget);
  return chunk;
}

std::size_t Dispatcher::next_pile() {
  while (true) {
    std::deque<std::size_t>& queue = fresh_.empty() ? open_ : fresh_;
    const std::size_t pile = queue.front();
    queue.pop_front();
    piles_[pile].listed = false;
    if (piles_[pile].left == 0) continue;
    list_pile(pile);
    return pile;
  }
}

void Dispatcher::list_pile(std::size_t pile) {
  if (!std::exchange(piles_[pile].listed, true)) open_.push_back(pile);
}

void Dispatcher::finished(std::size_t rank, unsigned chunks) {
  ranks_[rank].held -= chunks;
  if (!std::exchange(ranks_[rank].listed, true)) waiting_.push_back(rank);
}

void Dispatcher::measured(std::size_t pile, std::uint64_t units, double seconds) {
  Pile& timed = piles_[pile];
  timed.measured_units += static_cast<double>(units);
  timed.measured_seconds += seconds;
  const double unit_seconds = std::max(timed.measured_seconds / timed.measured_units, 1e-12);
  seconds_left_ += static_cast<double>(timed.left) * (unit_seconds - timed.load.unit_seconds);
  timed.load.unit_seconds = unit_seconds;
}

void Dispatcher::give_back(const Piece& piece) {
  Pile& pile = piles_[piece.pile];
  pile.load.units.add(piece.units);
  pile.left += piece.units.size();
  units_left_ += piece.units.size();
  seconds_left_ += static_cast<double>(piece.units.size()) * pile.load.unit_seconds;
  list_pile(piece.pile);
}

}  // namespace holdfast
