#include <algorithm>
#include <set>

#include "formats/reading.hpp"
#include "formats/writers.hpp"
#include "holdfast/formats/write.hpp"
#include "support/networks.hpp"

namespace holdfast::test {
namespace {

Network awkwardly_named(Stream& random) {
  const std::vector<std::string> pieces{
      "a", "1", "0", ".0", " ", ",",   ";", "\t", "\n", "\"", "'",  "#",      "%",    "&",  "&amp;",
      "<", "]", "{", "\\", "-", "---", "=", "*",  "ü",  "東", "🙂", "\u00A0", "from", "to", "|"};
  const Node nodes = 1 + random.below(Node{8});
  Network network = scattered(nodes, random.below(LinkId{12}), random.chance(0.5), random);
  while (network.names.size() < nodes) {
    std::string name;
    do {
      name += pieces[random.below(pieces.size())];
    } while (random.chance(0.5));
    if (std::ranges::count(network.names, name) == 0) network.names.push_back(name);
  }
  return network;
}

/// What a list keeps: everything but the order of the nodes.
auto by_name(const Network& network) {
  std::vector<std::string> ends;
  for (const auto [tail, head] : network.links) {
    ends.insert(ends.end(), {network.name(tail), network.name(head)});
  }
  return std::tuple(network.directed, ends, std::set(network.names.begin(), network.names.end()));
}

TEST(RoundTrip, EveryWriterIsReadBack) {
  Stream random(seed_key(4));
  for (int trial = 0; trial < 1000; ++trial) {
    const Network network = awkwardly_named(random);
    for (const std::string& format : write_formats()) {
      const bool table = format == "csv" || format == "tsv";
      if (table && !formats::isolated_nodes(network).empty()) {
        EXPECT_THROW(network_text(network, {format}), InputError);
        continue;
      }
      const std::string text = network_text(network, {format});
      SCOPED_TRACE(text);
      const Network back = parse_network(text, "f", {.keep_parallel = true}).network;
      ASSERT_EQ(by_name(back), by_name(network));
      ASSERT_TRUE(table || format == "edgelist" || back == network);
    }
  }
}

TEST(RoundTrip, MergingKeepsTheFirstOfEqualLinks) {
  Stream random(seed_key(5));
  for (int trial = 0; trial < 200; ++trial) {
    const Network network = scattered(6, 30, trial % 2 == 0, random);
    std::vector<Link> firsts;
    std::vector<std::uint32_t> counts;
    for (const Link link : network.links) {
      const auto same = std::ranges::find_if(firsts, [&](Link other) {
        return other == link || (!network.directed && other == Link{link.head, link.tail});
      });
      const auto position = static_cast<std::size_t>(same - firsts.begin());
      if (same == firsts.end()) firsts.push_back(link);
      counts.resize(firsts.size());
      ++counts[position];
    }
    const NetworkFile file = parse_network(network_text(network, {"pajek"}), "f");
    ASSERT_EQ(file.network.links, firsts);
    ASSERT_EQ(file.multiplicity, counts);
  }
}

TEST(RoundTrip, NoCutOfAClosedFormatGivesAPartialNetwork) {
  for (const std::string format : {"graphml", "gml", "edgelist"}) {
    const std::string text = network_text(ring(5), {format});
    for (std::size_t length = 0; length + 1 < text.size(); ++length) {
      EXPECT_THAT(described(text.substr(0, length), "f." + format),
                  testing::StartsWith("refused: f." + format + ", line"));
    }
  }
}

}  // namespace
}  // namespace holdfast::test
