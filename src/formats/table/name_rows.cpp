#include <algorithm>

#include "formats/records.hpp"
#include "formats/scan.hpp"
#include "formats/table/name_scanner.hpp"
#include "formats/unicode.hpp"

namespace holdfast {

std::vector<NameRow> read_name_rows(const std::filesystem::path& path, std::size_t width,
                                    const std::string& encoding) {
  using namespace formats;
  Source source = make_source(read_bytes(path), path, encoding);
  compose_accents(source.text);
  const ReadOptions defaults;
  const Sample sample = sample_names(source, {width, defaults});
  const Layout layout = find_layout(source, sample, {width, defaults});
  if (width == 1 && layout.guessed && sample.rows.size() == 1 && layout.cells > 1) {
    source.fail(layout.body, "expected one node on each line, not {}", shown(sample.rows[0].line));
  }
  std::vector<NameRow> rows;
  std::vector<std::string> names;
  const char* counted_to = source.text.data();
  std::uint64_t line = 1;
  for (NameScanner scanner(source, layout); scanner.next();) {
    const char* start = scanner.row().line.data();
    line += std::count(std::exchange(counted_to, start), start, '\n');
    rows.push_back({{}, line});
    for (std::size_t side = 0; side < width; ++side) {
      rows.back().names.push_back(names.emplace_back(scanner.name(side)));
    }
  }
  check_encoding(source, names);
  return rows;
}

}  // namespace holdfast
