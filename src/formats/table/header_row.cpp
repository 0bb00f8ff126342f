#include "formats/table/header_row.hpp"

#include <algorithm>

#include "formats/scan.hpp"
#include "formats/table/separator.hpp"
#include "holdfast/core/error.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast::formats {
namespace {

bool precedes_blank_line(const Row& row, const Row& next) {
  return std::count(row.line.data() + row.line.size(), next.line.data(), '\n') > 1;
}

HeadedRows headed_by(const Row& header, Rows rows, bool inferred) {
  return {&header, rows.subspan(&header - rows.data() + 1), inferred};
}

/// Whether a cell of `row` names a node in one of `others`.
bool recurs(const Row& row, const Columns& columns, Rows others) {
  for (const Row& other : others) {
    for (const std::size_t own : columns) {
      const auto same = [&](std::size_t column) {
        return cell_at(other, column) == cell_at(row, own);
      };
      if (!cell_at(row, own).empty() && std::ranges::any_of(columns, same)) return true;
    }
  }
  return false;
}

bool all_numbers(Rows rows, std::size_t column) {
  return !rows.empty() &&
         std::ranges::all_of(rows, [&](const Row& row) { return is_number(cell_at(row, column)); });
}

/// Rows above the header are dropped, so none as wide as the header may look like data.
void check_titles(const Source& source, Rows rows, const Row& header, const auto& looks_like_data) {
  for (const Row& title : rows.first(&header - rows.data())) {
    const bool set_apart = precedes_blank_line(*(&header - 1), header);
    if (title.cells.size() != header.cells.size() || !looks_like_data(title, set_apart)) continue;
    source.fail(header.line,
                "{0} looks like a header, but line {1} above it looks like data: say --header {2} "
                "or --header none",
                shown(header.line), source.line_of(title.line), source.line_of(header.line));
  }
}

/// pandas and R number the rows, under an empty corner.
bool has_index_column(Rows rows, std::size_t width) {
  const Cells& top = rows.front().cells;
  return rows.size() > 1 && top.size() > width && top[0].empty() &&
         is_one_of(rows[1].cells[0], {"0", "1"});
}

/// The last of the rows of text above nodes that are all numbered, or null.
const Row* text_above_numbers(Rows rows, const Columns& names) {
  const auto numbered = std::ranges::find_if(rows, [&](const Row& row) {
    return std::ranges::any_of(names, [&](std::size_t at) { return is_number(cell_at(row, at)); });
  });
  const Rows body(numbered, rows.end());
  const bool found =
      numbered != rows.begin() && 2 * body.size() >= rows.size() &&
      std::ranges::all_of(names, [&](std::size_t at) { return all_numbers(body, at); });
  return found ? &*(numbered - 1) : nullptr;
}

/// Whether the first row names no node, and holds nouns for nodes or text above weights.
bool stands_out(const Row& first, Rows below, const Columns& names) {
  const std::size_t width = names.size();
  const Columns nouns = width == 2 ? numbered_columns(first.cells) : node_column(first.cells, true);
  if (below.empty() || recurs(first, nouns.empty() ? names : nouns, below)) return false;
  if (!nouns.empty()) {
    // "Node 1" heads a column of cities, but is one of the nodes above "Node 3".
    const std::string_view noun = first.cells[nouns[0]];
    const auto alike = [&](const Row& row) {
      return cell_at(row, nouns[0]).starts_with(noun.substr(0, noun.size() - 1));
    };
    if (width == 1 || std::ranges::none_of(below, alike)) return true;
  }
  if (std::ranges::any_of(first.cells, is_number)) return false;
  for (std::size_t column = 0; column < first.cells.size(); ++column) {
    const std::string_view cell = first.cells[column];
    if (!cell.empty() && (column >= width || is_attribute_word(cell)) && all_numbers(below, column))
      return true;
  }
  return false;
}

HeadedRows infer_header(const Source& source, const Sample& sample, const Wanted& wanted) {
  const Rows rows = wanted.width == 2 ? below_titles(sample) : sample.rows;
  if (has_index_column(rows, wanted.width)) return headed_by(rows.front(), rows, true);
  Columns names = requested_columns({}, wanted.options);
  if (names.empty()) names = first_columns(rows, wanted.width);
  if (const Row* last = text_above_numbers(rows, names)) {
    check_titles(source, rows, *last, [&](const Row& title, bool set_apart) {
      return !set_apart && title.cells[0].find(' ') == std::string_view::npos;
    });
    HeadedRows table = headed_by(*last, rows, true);
    const bool is_title =
        !is_delimiter(sample.separator) && last->cells.size() != table.rows[0].cells.size();
    if (is_title) table.header = nullptr;
    return table;
  }
  if (stands_out(rows.front(), rows.subspan(1), names)) return headed_by(rows.front(), rows, true);
  return {nullptr, rows};
}

}  // namespace

HeadedRows find_header(const Source& source, const Sample& sample, const Wanted& wanted) {
  const Rows rows = sample.rows;
  const std::string& stated = wanted.options.header;
  if (stated == "none") return {nullptr, rows};
  if (!stated.empty()) {
    const std::uint64_t line = parse_count(stated, "--header, unless it is 'none',");
    const auto row =
        std::ranges::find(rows, line, [&](const Row& other) { return source.line_of(other.line); });
    if (row == rows.end()) refuse("{} has no header on line {}", source.name, line);
    return headed_by(*row, rows, false);
  }
  const Row* header = find_named_header(rows, wanted);
  if (header == nullptr) return infer_header(source, sample, wanted);
  const HeadedRows table = headed_by(*header, rows, false);
  check_titles(source, rows, *header, [&](const Row& title, bool set_apart) {
    if (wanted.width == 2) return recurs(title, named_columns(*header, wanted), table.rows);
    return !set_apart && title.line.find(' ') == std::string_view::npos;
  });
  return table;
}

Rows below_titles(const Sample& sample) {
  const Rows rows = sample.rows;
  std::size_t titles = 0;
  for (std::size_t at = 0; at + 1 < rows.size() && at < kMaxTitleRows; ++at) {
    const Row& row = rows[at];
    if (row.cells.size() > 1 || is_number(row.cells[0])) break;
    // A single word could be a node that was meant to be isolated.
    const bool words = row.cells[0].find(' ') != std::string_view::npos;
    if (words || precedes_blank_line(row, rows[at + 1])) titles = at + 1;
  }
  return rows.subspan(titles);
}

const Row* find_named_header(Rows rows, const Wanted& wanted) {
  for (const Row& row : rows.first(std::min(rows.size(), kMaxTitleRows + 1))) {
    if (!named_columns(row, wanted).empty()) return &row;
  }
  return nullptr;
}

Columns named_columns(const Row& row, const Wanted& wanted) {
  const ReadOptions& options = wanted.options;
  if (options.header == "none") return {};
  const bool by_name = !options.columns.empty() && requested_columns({}, options).empty();
  if (by_name) return requested_columns(row.cells, options);
  return wanted.width == 2 ? link_columns(row.cells) : node_column(row.cells, false);
}

Columns requested_columns(const Cells& header, const ReadOptions& options) {
  Columns columns;
  for (const std::string& name : options.columns) {
    if (const auto number = as_count(trimmed(name)); number > 0U) {
      columns.push_back(*number - 1);
      continue;
    }
    auto found = std::ranges::find(header, trimmed(name));
    if (found == header.end()) found = std::ranges::find(header, header_key(name), header_key);
    if (found == header.end() || found->empty()) return {};
    columns.push_back(found - header.begin());
  }
  return columns;
}

Columns first_columns(Rows rows, std::size_t width) {
  Columns columns;
  for (std::size_t column = 0; columns.size() < width; ++column) {
    const auto filled = [&](const Row& row) { return !cell_at(row, column).empty(); };
    if (column >= rows.back().cells.size() || std::ranges::any_of(rows, filled))
      columns.push_back(column);
  }
  return columns;
}

}  // namespace holdfast::formats
