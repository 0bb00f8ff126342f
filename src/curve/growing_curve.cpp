#include <algorithm>

#include "curve/drivers_kernels.hpp"
#include "curve/matched_network.hpp"

namespace holdfast {
namespace {

template <class Matching>
class GrowingCurve final : public SearchingCurve {
 public:
  GrowingCurve(MatchedNetwork network, const DriversTask& task)
      : network_(std::move(network)),
        removals_(network_.get(), task.target, task.steps),
        counted_(task.counted),
        matching_(network_.get()) {}

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    const Node copies = network_.copies();
    for (std::size_t index = 0; index < orders.count(); ++index) {
      removals_.follow(orders[index]);
      const auto curve = values.subspan(index * counted_.size(), counted_.size());
      matching_.trace(network_.get().links, removals_.links(), removals_.gone(), curve);
      std::ranges::transform(counted_, curve, curve.begin(), [&](Node nodes, Node size) {
        return drivers_left(nodes, copies * size);
      });
    }
  }

  std::uint64_t arcs_searched() const override { return matching_.arcs_searched(); }

 private:
  MatchedNetwork network_;
  LinkRemovals removals_;
  std::vector<Node> counted_;
  Matching matching_;
};

}  // namespace

std::unique_ptr<SearchingCurve> growing_curve(const DriversTask& task) {
  return make_with_matching<SearchingCurve, GrowingCurve>(task.network, task);
}

}  // namespace holdfast
