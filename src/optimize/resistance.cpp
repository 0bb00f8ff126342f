#include "optimize/resistance.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace holdfast {

Resistance::Resistance(const Network& network)
    : nodes_(network.nodes),
      inverse_(std::size_t{nodes_} * nodes_),
      tails_(nodes_),
      heads_(nodes_) {
  // A leak to ground at every node makes the Laplacian invertible, and each further component dear.
  constexpr double kLeak = 1e-3;
  Eigen::MatrixXd laplacian = kLeak * Eigen::MatrixXd::Identity(nodes_, nodes_);
  for (const auto [tail, head] : network.links) {
    laplacian(tail, tail) += 1;
    laplacian(head, head) += 1;
    laplacian(tail, head) -= 1;
    laplacian(head, tail) -= 1;
  }
  auto inverse = Eigen::MatrixXd::Map(inverse_.data(), nodes_, nodes_);
  inverse.setIdentity();
  Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(laplacian).solveInPlace(inverse);
}

double Resistance::total() const {
  return Eigen::MatrixXd::Map(inverse_.data(), nodes_, nodes_).trace();
}

double Resistance::change_by(const Swap& swap) {
  const auto [a, d] = swap.after[0];
  const auto [c, b] = swap.after[1];
  const auto inverse = Eigen::MatrixXd::Map(inverse_.data(), nodes_, nodes_);
  auto tails = Eigen::VectorXd::Map(tails_.data(), nodes_);
  auto heads = Eigen::VectorXd::Map(heads_.data(), nodes_);
  tails = inverse.col(a) - inverse.col(c);
  heads = inverse.col(d) - inverse.col(b);

  const double between_tails = tails[a] - tails[c];
  const double between_heads = heads[d] - heads[b];
  const double across = 1 - (tails[d] - tails[b]);
  const double determinant = across * across - between_tails * between_heads;
  tail_factor_ = between_heads / determinant;
  head_factor_ = between_tails / determinant;
  cross_factor_ = across / determinant;
  return tail_factor_ * tails.squaredNorm() + 2 * cross_factor_ * tails.dot(heads) +
         head_factor_ * heads.squaredNorm();
}

void Resistance::accept() {
  auto inverse = Eigen::MatrixXd::Map(inverse_.data(), nodes_, nodes_);
  const auto tails = Eigen::VectorXd::Map(tails_.data(), nodes_);
  const auto heads = Eigen::VectorXd::Map(heads_.data(), nodes_);
  for (Node node = 0; node < nodes_; ++node) {
    inverse.col(node) += (tail_factor_ * tails[node] + cross_factor_ * heads[node]) * tails +
                         (cross_factor_ * tails[node] + head_factor_ * heads[node]) * heads;
  }
}

}  // namespace holdfast
