#include "formats/table/name_scanner.hpp"

#include <algorithm>

#include "formats/scan.hpp"

namespace holdfast::formats {
namespace {

bool has_text_from(const Row& row, std::size_t first) {
  return first < row.cells.size() &&
         std::any_of(row.cells.data() + first, row.cells.data() + row.cells.size(),
                     [](std::string_view cell) { return !cell.empty() && !is_number(cell); });
}

}  // namespace

NameScanner::NameScanner(const Source& source, const Layout& layout)
    : source_(source), layout_(layout), scanner_(source, layout.body, layout.separator) {
  if (is_delimiter(layout.separator) && layout.cells > 1) {
    scanner_.doubt_comments(layout.cells);
  } else if (layout.separator != Separator::spaces && !layout.header.empty()) {
    scanner_.doubt_comments(1);
  }
  RowScanner preview = scanner_;
  if (!layout.guessed || !preview.next(row_)) return;
  first_has_text_ = has_text_from(row_, layout.columns.back() + 1);
  const bool numbered =
      row_.cells.size() > 1 && is_number(row_.cells[0]) && is_number(row_.cells[1]);
  if (layout.separator == Separator::spaces && row_.cells.size() > 3 && !numbered &&
      !is_number(row_.cells[2])) {
    source.fail(row_.line,
                "the names in {} may hold spaces: put them in quotes, part them with "
                "tabs or commas, or give --columns 1,2",
                shown(row_.line));
  }
}

bool NameScanner::next() {
  const Columns& columns = layout_.columns;
  for (bool repeats_header = true; repeats_header;) {
    if (!scanner_.next(row_)) return false;
    // Files that were joined repeat their header.
    repeats_header = !layout_.header.empty() && std::ranges::equal(row_.cells, layout_.header);
  }
  for (std::size_t side = 0; side < columns.size(); ++side) {
    if (columns[side] >= row_.cells.size() || row_.cells[columns[side]].empty()) {
      refuse_missing_name(columns[side]);
    }
    const std::string_view cell = row_.cells[columns[side]];
    names_[side] = row_.plain ? cell : cleaned(cell);
  }
  if (row_.cells.size() != layout_.cells) check_width();
  return true;
}

void NameScanner::refuse_missing_name(std::size_t column) const {
  std::string_view hint =
      layout_.columns.size() == 2 ? ": a link needs two, and isolated nodes go in --nodes" : "";
  if (row_.line.data() == layout_.body.data() && row_.cells.size() == 1)
    hint = ": if it is a title, put a # before it";
  source_.fail(row_.line, "{} has no name in column {}{}", shown(row_.line), column + 1, hint);
}

std::string_view NameScanner::cleaned(std::string_view cell) {
  if (cell[0] == '#' && starts_with_cell_error(cell)) {
    source_.fail(row_.line, "a name is the spreadsheet error {}", shown(cell));
  }
  // An apostrophe keeps a spreadsheet from running a name as a formula.
  if (cell[0] == '\'') return hides_formula(cell) ? cell.substr(1) : cell;
  // 1.000 may be a thousand, so it stays as it is.
  const std::size_t point = cell.find('.');
  if (!layout_.whole_numbers || point == std::string_view::npos || point + 4 == cell.size())
    return cell;
  const std::optional<std::int64_t> whole = as_whole_number(cell);
  const bool quoted = row_.line.find('"') != std::string_view::npos;
  if (!whole || quoted) return cell;
  return rewritten_.emplace_back(std::to_string(*whole));
}

/// Weights and remarks may be left out, but a separator inside a name also changes a row's width.
void NameScanner::check_width() const {
  const std::size_t cells = row_.cells.size();
  const std::size_t last_name = std::ranges::max(layout_.columns);
  const bool unfinished = row_.line.data() + row_.line.size() == source_.end().data();
  if (cells < layout_.cells && unfinished && cells == last_name + 1 &&
      row_.line.ends_with(row_.cells.back()) && is_delimiter(layout_.separator)) {
    source_.fail(row_.line, "the file ends in the middle of the row {}", shown(row_.line));
  }
  bool doubtful = !layout_.header.empty() && cells > layout_.cells;
  if (layout_.guessed && layout_.columns.size() == 2) {
    const bool numbered = is_number(names_[0]) && is_number(names_[1]);
    if (std::max(cells, layout_.cells) > 4 && !is_delimiter(layout_.separator) && numbered &&
        !first_has_text_ && !has_text_from(row_, 2)) {
      source_.fail(row_.line,
                   "rows differ in length: say --format adjlist for lists of "
                   "neighbours, or --columns 1,2 for links");
    }
    doubtful = !numbered && layout_.separator != Separator::tab &&
               (first_has_text_ || has_text_from(row_, last_name + 1) ||
                (layout_.separator == Separator::spaces && is_number(names_[1])));
  }
  if (!doubtful) return;
  source_.fail(row_.line,
               "{} has {} cells where the first row has {}: put quotes around a name "
               "that holds the separator{}",
               shown(row_.line), cells, layout_.cells,
               layout_.guessed ? ", or give --columns 1,2" : "");
}

}  // namespace holdfast::formats
