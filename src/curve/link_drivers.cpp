#include "curve/curves.hpp"
#include "holdfast/control/growing_matching.hpp"

namespace holdfast {
namespace {

class ForestCurve final : public Curve {
 public:
  ForestCurve(const Network& network, Steps steps)
      : network_(network), steps_(std::move(steps)), matching_(network) {}

  void measure(const Orders& orders, std::span<std::uint32_t> values) override {
    for (std::size_t index = 0; index < orders.count(); ++index) {
      const auto order = orders[index];
      matching_.clear();
      std::size_t removed = order.size();
      for (std::size_t step = steps_.size(); step-- > 0;) {
        while (removed > steps_[step]) matching_.insert(network_.links[order[--removed]]);
        values[index * steps_.size() + step] = drivers_left(network_.nodes, matching_.size());
      }
    }
  }

 private:
  const Network& network_;
  Steps steps_;
  GrowingMatching matching_;
};

}  // namespace

std::unique_ptr<Curve> link_drivers_curve(const Network& network, Steps steps) {
  return std::make_unique<ForestCurve>(network, std::move(steps));
}

}  // namespace holdfast
