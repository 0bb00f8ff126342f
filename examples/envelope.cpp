// Prints what `holdfast attack NETWORK --attack critical --realizations 1000 --points 11` computes.
#include <holdfast/envelope/sampler.hpp>
#include <holdfast/envelope/statistics.hpp>
#include <holdfast/formats/read.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  using namespace holdfast;
  constexpr std::uint32_t kPoints = 11;
  constexpr std::uint64_t kRealizations = 1000;
  if (argc != 2) throw std::invalid_argument("usage: envelope NETWORK");
  const auto network = std::make_shared<const Network>(read_network(argv[1], {}).network);

  Sampler sampler(
      {.seed = 1, .attack = parse_attack("critical"), .metrics = {Metric{}}, .points = {kPoints}});
  sampler.use_graph(network, 0);
  sampler.run(0, kRealizations);
  const TallyScale scale{.divisors = std::vector(kPoints, network->nodes),
                         .realizations = kRealizations};

  std::cout << "fraction,mean,min,max\n";
  for (const EnvelopeStep& step : summarize(sampler.take().front(), scale).steps) {
    std::cout << step.fraction << ',' << step.spread.mean << ',' << step.min << ',' << step.max
              << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
