// The two baselines for the driver curve under random link removal.
//
//   yardstick recompute|warm directed|undirected REALIZATIONS GRAPHS NETWORK
//
// NETWORK is a file, a folder or a model, as for holdfast. Prints the nanoseconds per removal,
// without reading or set-up, then the links of all the graphs, then their mean n_D as a check.
#include <suitesparse/btf.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <iostream>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "holdfast/formats/read.hpp"
#include "holdfast/generators/model.hpp"
#include "holdfast/random/stream.hpp"

namespace {

constexpr int kFree = -1;

struct Arc {
  int tail;
  int head;
};
using Arcs = std::vector<Arc>;

/// One side of the bipartite copy. Each row is a stack, so the last arc pushed leaves first.
struct Side {
  Side(int nodes, const Arcs& arcs, int Arc::*own)
      : start(nodes + 1), other(arcs.size()), mate(nodes, kFree) {
    for (const Arc& arc : arcs) ++start[arc.*own + 1];
    std::partial_sum(start.begin(), start.end(), start.begin());
  }

  void fill(const Arcs& arcs, int Arc::*own, int Arc::*far) {
    end.assign(start.begin(), start.end() - 1);
    for (const Arc& arc : arcs) other[end[arc.*own]++] = arc.*far;
  }

  std::vector<int> start;
  std::vector<int> end;
  std::vector<int> other;
  std::vector<int> mate;
};

/// Keeps the matching along the attack: losing a matched arc costs one search from each freed end.
class WarmStart {
 public:
  WarmStart(int nodes, const Arcs& arcs)
      : tails_(nodes, arcs, &Arc::tail),
        heads_(nodes, arcs, &Arc::head),
        seen_(nodes),
        parent_(nodes),
        queue_(nodes + 1) {
    tails_.fill(arcs, &Arc::tail, &Arc::head);
    for (int node = 0; node < nodes; ++node) intact_size_ += augment(node, tails_, heads_) ? 1 : 0;
    intact_tails_ = tails_.mate;
    intact_heads_ = heads_.mate;
  }

  static std::size_t stride() { return 1; }

  /// sizes[k] becomes the matching size of the first k arcs.
  void run(const Arcs& arcs, std::vector<int>& sizes) {
    tails_.fill(arcs, &Arc::tail, &Arc::head);
    heads_.fill(arcs, &Arc::head, &Arc::tail);
    tails_.mate = intact_tails_;
    heads_.mate = intact_heads_;
    int size = intact_size_;
    for (std::size_t left = arcs.size(); left > 0; --left) {
      sizes[left] = size;
      const auto [tail, head] = arcs[left - 1];
      --tails_.end[tail];
      --heads_.end[head];
      if (tails_.mate[tail] != head) continue;
      tails_.mate[tail] = heads_.mate[head] = kFree;
      if (!augment(tail, tails_, heads_) && !augment(head, heads_, tails_)) --size;
    }
  }

 private:
  bool augment(int source, Side& near, Side& far) {
    ++search_;
    int queued = 0;
    queue_[queued++] = source;
    for (int next = 0; next < queued; ++next) {
      const int node = queue_[next];
      for (int slot = near.start[node]; slot < near.end[node]; ++slot) {
        int reached = near.other[slot];
        if (seen_[reached] == search_) continue;
        seen_[reached] = search_;
        parent_[reached] = node;
        if (far.mate[reached] != kFree) {
          queue_[queued++] = far.mate[reached];
          continue;
        }
        while (reached != kFree) {
          far.mate[reached] = parent_[reached];
          reached = std::exchange(near.mate[parent_[reached]], reached);
        }
        return true;
      }
    }
    return false;
  }

  Side tails_;
  Side heads_;
  std::vector<unsigned> seen_;
  std::vector<int> parent_;
  std::vector<int> queue_;
  std::vector<int> intact_tails_;
  std::vector<int> intact_heads_;
  int intact_size_ = 0;
  unsigned search_ = 0;
};

/// SuiteSparse's maximum transversal from nothing after each removal. On long curves it solves one
/// step in every stride, and the caller scales the time.
class Recompute {
 public:
  Recompute(int nodes, const Arcs& arcs)
      : tails_(nodes, arcs, &Arc::tail),
        column_(nodes + 1),
        row_(arcs.size()),
        work_(5 * tails_.mate.size()) {}

  std::size_t stride() const { return std::max<std::size_t>(1, row_.size() / 200); }

  void run(const Arcs& arcs, std::vector<int>& sizes) {
    tails_.fill(arcs, &Arc::tail, &Arc::head);
    int size = 0;
    for (std::size_t left = arcs.size(); left > 0; --left) {
      if (left == arcs.size() || left % stride() == 0) size = solve();
      sizes[left] = size;
      --tails_.end[arcs[left - 1].tail];
    }
  }

 private:
  int solve() {
    const auto nodes = static_cast<int>(tails_.mate.size());
    int filled = 0;
    for (int node = 0; node < nodes; ++node) {
      for (int slot = tails_.start[node]; slot < tails_.end[node]; ++slot) {
        row_[filled++] = tails_.other[slot];
      }
      column_[node + 1] = filled;
    }
    double effort = 0;
    return btf_maxtrans(nodes, nodes, column_.data(), row_.data(), 0, &effort, tails_.mate.data(),
                        work_.data());
  }

  Side tails_;
  std::vector<int> column_;
  std::vector<int> row_;
  std::vector<int> work_;
};

struct Totals {
  double seconds = 0;
  double fractions = 0;
  std::uint64_t links = 0;
  std::uint64_t graphs = 0;
};

/// An undirected link's two arcs stand side by side, and so leave one after the other.
void list_arcs(const holdfast::Network& network, Arcs& arcs) {
  std::size_t filled = 0;
  for (const auto [tail, head] : network.links) {
    arcs[filled++] = {static_cast<int>(tail), static_cast<int>(head)};
    if (!network.directed) arcs[filled++] = {static_cast<int>(head), static_cast<int>(tail)};
  }
}

template <class Method>
void time_graph(holdfast::Network network, int realizations, Totals& totals) {
  const auto nodes = static_cast<int>(network.nodes);
  const std::size_t per_link = network.directed ? 1 : 2;
  Arcs arcs(per_link * network.links.size());
  list_arcs(network, arcs);
  Method method(nodes, arcs);
  holdfast::Stream random(holdfast::seed_key(totals.graphs));
  std::vector<int> sizes(arcs.size() + 1);
  std::int64_t drivers = 0;
  const std::clock_t begin = std::clock();
  for (int realization = 0; realization < realizations; ++realization) {
    if (network.directed) {
      random.shuffle(arcs);
    } else {
      random.shuffle(network.links);
      list_arcs(network, arcs);
    }
    method.run(arcs, sizes);
    for (std::size_t left = 0; left < sizes.size(); left += per_link) {
      drivers += std::max(1, nodes - sizes[left]);
    }
  }
  totals.seconds += static_cast<double>((std::clock() - begin) * method.stride()) / CLOCKS_PER_SEC;
  totals.fractions +=
      static_cast<double>(drivers) / realizations / nodes / (network.link_count() + 1);
  totals.links += network.link_count();
  ++totals.graphs;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 5 || (words[0] != "warm" && words[0] != "recompute")) {
    std::cerr
        << "usage: yardstick recompute|warm directed|undirected REALIZATIONS GRAPHS NETWORK\n";
    return 2;
  }
  const bool directed = words[1] == "directed";
  const int realizations = std::stoi(words[2]);
  const std::string& source = words[4];
  auto* const time = words[0] == "warm" ? time_graph<WarmStart> : time_graph<Recompute>;
  Totals totals;
  if (std::filesystem::is_directory(source)) {
    for (const auto& file : holdfast::network_files(source)) {
      time(holdfast::read_network(file, {directed}).network, realizations, totals);
    }
  } else if (std::filesystem::exists(source)) {
    time(holdfast::read_network(source, {directed}).network, realizations, totals);
  } else {
    const holdfast::Model model = holdfast::make_model(holdfast::parse_spec(source), directed);
    for (int index = 0; index < std::stoi(words[3]); ++index) {
      time(holdfast::generate(model, 1, index), realizations, totals);
    }
  }
  std::cout << 1e9 * totals.seconds / realizations / static_cast<double>(totals.links) << ' '
            << totals.links << ' ' << totals.fractions / static_cast<double>(totals.graphs) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
