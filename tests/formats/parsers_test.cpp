#include "formats/compression.hpp"
#include "formats/reading.hpp"

namespace holdfast::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string graphml(const std::string& body) {
  return "<graphml>\n<graph edgedefault='undirected'>\n<node id='a'/><node id='b'/>\n" + body +
         "</graph></graphml>";
}

std::string repeated(const std::string& piece, int times) {
  std::string text;
  for (int time = 0; time < times; ++time) text += piece;
  return text;
}

TEST(Xml, ReadsGraphmlAndGexf) {
  expect_readings({
      {graphml("<edge source='a' target='c'/><node id='c'/>"), "a-c|b"},
      {graphml("<edge source='a' target='b'/><edge source='b' target='b' directed='true'/>"),
       "a>b|b>a|b>b"},
      {graphml("<node id='c'><graph edgedefault='directed'><node id='&lt;d'/><edge source='c' "
               "target='&lt;d'/></graph></node>"),
       "c><d|a|b"},
      {"<g:graphml xmlns:g='x'><g:graph><g:node id='a'/></g:graph></g:graphml>", "a", "f.xml"},
      {"<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node "
       "id='\xFC'/></graph></graphml>",
       "ü"},
      {"<gexf><graph><nodes><node id='a'><nodes><node id='b'/></nodes></node></nodes><edges><edge "
       "source='a' target='b'/></edges></graph></gexf>",
       "a-b"},
  });
  expect_refusals({
      {graphml("<edge source='a' target='x'/>"), "4: .*undeclared node 'x'"},
      {graphml("<edge source='a'/>"), "4: .*lacks"},
      {graphml("<node id='a'/>"), "4: .*twice"},
      {graphml("<hyperedge/>"), "4: .*hyperedge"},
      {graphml("</graph><graph>"), "4: .*second graph"},
      {graphml("") + "\n<graphml/>", "5: .*second root"},
      {graphml("").substr(0, 60), "3: .*truncated"},
      {"<!DOCTYPE g [<!ENTITY e 'a'>]>" + graphml(""), "1: .*entities"},
      {graphml(repeated("<a>", 100'000) + repeated("</a>", 100'000)), "4: nested"},
  });
}

TEST(Gml, KeysByIdAndNamesByDistinctLabels) {
  const std::string edge = " edge [ source 1 target 5 ] ]";
  expect_readings({
      {R"(graph [ node [ id 1 label "x" ] node [ id 5 label "x" ])" + edge, "1-5"},
      {R"(graph [ node [ id 1 label "&#252;" ] node [ id 5 label "a]" ])" + edge, "ü-a]"},
      {R"(graph [ node [ id 1 label "x" ] node [ id 5 label "y" ])" + edge,
       "1-5",
       "f",
       {.names = "ids"}},
      {"graph [ node [ id 1 label \"\xFC\" ] node [ id 5 label \"y\" ]" + edge, "1-5"},
      {"# note\nCreator \"me\"\ngraph[node[id 1]node[id 5 note \"a \\\"b\\\" c\"] directed 1" +
           edge,
       "1>5"},
  });
  expect_refusals({
      {"graph [\nnode [ id 1 ]\nnode [ id", "3: .*no value"},
      {"graph [\nnode [ id 1 ]\n", "2: .*ends inside"},
      {"graph [\nnode [ label \"a ]]", "2: .*never closed"},
      {"graph [ node [ id 1 ]\n" + edge, "2: .*undeclared"},
      {"graph [ " + repeated("a [", 100'000), "1: nested"},
  });
}

TEST(Pajek, ReadsEverySection) {
  expect_readings({
      {"*Vertices 3\n*Arcs\n*Edges\n1 2 0\n", "1-2|3"},
      {"*Vertices 3\n*Arcs\n0 1\n", "0>1|2"},
      {"*vertices 2\n7 \"New York\" 0.1\n90 b\n*arcs\n90 7\n", "b>New York"},
      {"*Vertices 3\n*Arcslist\n-1 2 3\n*Edgeslist\n2 3\n", "1>2|1>3|2>3|3>2"},
      {"*Vertices 2\n*Matrix\n0 2.5\n0 1\n", "1>2|2>2"},
      {"*Vertices 3 1\n*Matrix\n0 1\n", "1-3|2"},
      {"*Network n\n*Vertices 2\n*Arcs :1 \"r\"\n1 2\n*Partition p\n*Vertices 2\n1\n1\n", "1>2"},
  });
  expect_refusals({
      {"*Vertices 1000000000000\n", "1: .*limit"},
      {"*Vertices 2\n*Arcs\n1 3\n", "3: vertex 3"},
      {"*Vertices 2\n*Arcs\n1 2\n0 1\n", "4: vertex 0"},
      {"*Vertices 2\n*Arcs\n1 2\n1", "4: .*lacks"},
      {"*Vertices 3\n1 a\n2 b\n", "3: .*2 of its 3"},
      {"*Vertices 2\n*Arcs 2\n1 2\n", "3: .*1 of its 2"},
      {"*Vertices 2\n*Matrix\n0 1\n1\n", "4: .*3 of its 4"},
  });
}

TEST(MatrixMarket, RunsFromRowToColumn) {
  const std::string banner = "%%MatrixMarket matrix ";
  expect_readings({
      {banner + "coordinate real general\n% c\n3 3 2\n2 1 .5\n1 3 0\n", "2>1|3"},
      {banner + "coordinate complex hermitian\n2 2 1\n2 1 0 1\n", "2-1"},
      {banner + "array integer general\n2 2\n0\n1\n0\n0\n", "2>1"},
      {banner + "array real symmetric\n2 2\n0\n1\n1\n", "2-1|2-2"},
      {banner + "array real skew-symmetric\n3 3\n0\n0\n1\n", "3-2|1"},
  });
  const std::string pattern = banner + "coordinate pattern general\n";
  expect_refusals({
      {pattern + "2 2 2\n1 2\n", "3: .*1 of its 2"},
      {pattern + "2 2 1\n1 2\n2 1\n", "4: more than"},
      {pattern + "2 3 0\n", "2: .*square"},
      {pattern + "2 2 1\n0 1\n", "3: index 0"},
      {pattern + "1000000000000 1000000000000 0\n", "2: .*limit"},
  });
}

TEST(Dot, FollowsTheGrammar) {
  expect_readings({
      {"digraph { a -> b -> c [label=\"x->y\"]; d }", "a>b|b>c|d"},
      {"/* c */ Graph G { rankdir=LR; node [shape=box] a:p:n -- {b c} // d\n}", "a-b|a-c"},
      {R"(digraph{subgraph s{a->b} c->subgraph s{} -1.5,"x\""+"y"-><<b>z</b>>})",
       "a>b|c>a|c>b|-1.5><b>z</b>|x\"y><b>z</b>"},
      {"graph { a\u00A0--\u00A0b }", "a-b"},
      {"strict graph { a -- b; b -- a }", "a-b", "f", {.keep_parallel = true}},
  });
  std::string many;
  for (int node = 0; node < 4000; ++node) many += fmt::format(" {}", node);
  expect_refusals({
      {"graph {\na -> b }", "2: expected '--'"},
      {"digraph {\na -> b", "2: .*end of the file"},
      {"digraph " + repeated("{", 100'000), "1: nested"},
      {fmt::format("digraph {{ {{{0}}} -> {{{0}}} }}", many), "1: .*limit"},
  });
}

TEST(NeighbourLists, KeepIsolatedNodes) {
  expect_readings({
      {"a pp b c\nd\n", "a>b|a>c|d", "f.sif"},
      {"a 1\tbinds to\tb 2\nc 3\n", "a 1>b 2|c 3", "f.SIF"},
      {"# networkx\n1 2 3\n4\n", "1>2|1>3|4", "f.adjlist"},
  });
  expect_refusals({{"a pp b\nc pp", "2: .*target", "f.sif"}});
}

TEST(Reading, MergesRepeatsUnlessTheyAreKept) {
  const std::string text = "a b\nb a\nc c\na b\n";
  const NetworkFile file = parse_network(text, "f", {.directed = false});
  EXPECT_THAT(file.multiplicity, ElementsAre(3, 1));
  EXPECT_EQ(file.read_as, "edgelist, undirected by request, 2 repeated links merged");
  EXPECT_FALSE(file.declares_direction);
  expect_readings({
      {text, "a>b|b>a|c>c"},
      {text, "a>b|b>a|c>c|a>b", "f", {.keep_parallel = true}},
      {graphml("<edge source='b' target='a'/>"), "b>a", "f", {.directed = true}},
  });
}

TEST(Reading, UnpacksAndDecodes) {
  const std::string packed = formats::gzipped("a pp b\n");
  expect_readings({
      {packed, "a>b", "f.sif.gz"},
      {"\xFF\xFE\xFC\0,\0b\0"s, "ü>b"},
      {"\xFE\xFF\0\xFC\0,\0b"s, "ü>b"},
      {"\xFC,b", "ü>b", "f", {.encoding = "windows-1252"}},
      {"# \xFC\na,b", "a>b"},
  });
  expect_refusals({
      {packed.substr(0, packed.size() - 3), ".: .*truncated"},
      {"a,b\nb,\xFC\n", "2: .*--encoding"},
      {"a\0,\0b\0"s, "1: .*--encoding"},
      {" \n", "1: .*empty"},
      {R"({"nodes": [], "links": []})", "1: JSON"},
  });
  EXPECT_THAT(described("PK\3\4"), HasSubstr("save as CSV"));
}

}  // namespace
}  // namespace holdfast::test
