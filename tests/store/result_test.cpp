#include <gmock/gmock.h>

#include <numeric>

#include "holdfast/core/error.hpp"
#include "holdfast/store/result_file.hpp"
#include "holdfast/store/result_writer.hpp"

namespace holdfast {
namespace {

TEST(ResultFile, ReadsBackTablesAttributesAndLongArrays) {
  Table table({"name", "flag", "count", "share"});
  table.add_row({"Zürich", true, -3, 0.1});
  table.add_row({"", false, 7, kMissing});
  std::vector<std::uint64_t> numbers(300'000);
  std::iota(numbers.begin(), numbers.end(), 0);

  ResultWriter writer({});
  writer.set("kind", "attack");
  writer.append("summary", "case", table);
  for (std::size_t first = 0; first < numbers.size(); first += 3000) {
    writer.append({"long", "numbers", "row", "column", 3, numbers.size()},
                  std::span(numbers).subspan(first, 3000));
  }
  const ResultFile file("test", writer.image());

  EXPECT_EQ(file.kind(), "attack");
  for (const Column& column : table.columns) {
    EXPECT_EQ(file.table("summary").texts(column.name), table.texts(column.name));
  }
  EXPECT_EQ(file.read<std::uint64_t>("long/numbers"), numbers);
  EXPECT_THAT(file.read<double>("long/numbers", 50'000, 1),
              testing::ElementsAre(150'000, 150'001, 150'002));
  EXPECT_THROW(file.read<double>("long/numbers", 100'000, 1), InputError);
  EXPECT_THROW(file.table("missing"), InputError);
}

}  // namespace
}  // namespace holdfast
