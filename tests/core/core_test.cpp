#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "holdfast/core/bytes.hpp"
#include "holdfast/core/error.hpp"
#include "holdfast/core/ranges.hpp"
#include "holdfast/core/spec.hpp"
#include "holdfast/core/table.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Text, CountsMayBeWrittenAsPeopleWriteThem) {
  for (const char* text : {"10000", "10_000", "1e4", " 10000 "}) {
    EXPECT_EQ(parse_count(text, "n"), 10000U);
  }
  for (const char* text : {"-1", "1.5", "", "ten", "nan", "1e30"}) {
    EXPECT_THROW(parse_count(text, "n"), InputError) << text;
  }
}

TEST(Spec, AValueMayHoldCommas) {
  const Spec spec = parse_spec("given:file=a,b.txt, target=nodes");
  EXPECT_EQ(spec.find("file"), "a,b.txt");
  EXPECT_EQ(to_string(spec), "given:file=a,b.txt,target=nodes");
}

TEST(Spec, NamesTheNearestKey) {
  const auto check = [] { parse_spec("er:lnks=3").allow_only({"n", "links"}); };
  EXPECT_THAT(check, ThrowsMessage<InputError>(HasSubstr("did you mean 'links'")));
}

TEST(Bytes, NestedValuesRoundTripAndTruncationThrows) {
  using Value = std::map<std::string, std::pair<std::optional<double>, std::vector<int>>>;
  const Value value{{"a", {0.5, {1, 2}}}, {"b", {}}};
  const Bytes bytes = encode(value);
  EXPECT_EQ(decode<Value>(bytes), value);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(decode<Value>(bytes.substr(0, size)), std::runtime_error);
  }
}

TEST(RangeSet, AgreesWithASetOfNumbers) {
  std::minstd_rand random(1);
  for (int trial = 0; trial < 500; ++trial) {
    RangeSet ranges;
    std::set<std::uint64_t> plain;
    for (int step = 0; step < 6; ++step) {
      const std::uint64_t begin = random() % 40;
      const Range range{begin, begin + random() % 8};
      ranges.add(range);
      for (std::uint64_t number = range.begin; number < range.end; ++number) plain.insert(number);
    }
    EXPECT_EQ(ranges.size(), plain.size());
    for (std::uint64_t number = 0; number < 50; ++number) {
      const auto has = [](const RangeSet& set, std::uint64_t wanted) {
        return set.overlaps(RangeSet({wanted, wanted + 1}));
      };
      EXPECT_EQ(has(ranges, number), plain.contains(number));
      EXPECT_EQ(has(ranges.missing_below(30), number), number < 30 && !plain.contains(number));
      EXPECT_EQ(has(ranges.widened(5, 9), number / 5 * 9 + number % 5), plain.contains(number));
    }
  }
}

TEST(Table, MixedNumbersBecomeReal) {
  Table table({"name", "value"});
  table.add_row({"a", 1});
  table.add_row({"b", 0.5});
  table.add_row({"c", kMissing});
  EXPECT_THAT(table.texts("value"), ElementsAre("1", "0.5", ""));
}

}  // namespace
}  // namespace holdfast
