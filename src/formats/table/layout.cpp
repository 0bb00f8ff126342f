#include "formats/table/layout.hpp"

#include <algorithm>
#include <cmath>

#include "formats/scan.hpp"
#include "formats/table/separator.hpp"
#include "holdfast/core/error.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast::formats {
namespace {

/// R numbers the rows, and leaves that column out of the header.
bool has_row_names(const HeadedRows& table) {
  const auto is_numbered = [&](const Row& row) {
    return row.cells.size() == table.header->cells.size() + 1 && row.line.starts_with('"') &&
           as_count(row.cells[0]);
  };
  return table.header->line.starts_with('"') && !table.rows.empty() &&
         std::ranges::all_of(table.rows, is_numbered);
}

/// From a comment just above the first row, such as "# target, source".
Columns commented_columns(const Source& source, const Row& first, Separator separator,
                          const Wanted& wanted) {
  std::string_view above = trimmed({source.text.data(), first.line.data()});
  above.remove_prefix(above.rfind('\n') + 1);
  if (take_while(above, [](char mark) { return mark == '#' || mark == '%'; }).empty()) return {};
  RowScanner scanner(source, above, separator, true);
  Row comment;
  if (!scanner.next(comment) || comment.cells.size() != first.cells.size()) return {};
  return named_columns(comment, wanted);
}

/// The first two, unless the target comes third, as in "a -> b" and "a inhibits b".
Columns unheaded_link_columns(const Source& source, Rows rows) {
  const auto text_between = [](const Row& row) {
    return row.cells.size() > 2 && !is_number(row.cells[1]);
  };
  const auto arrow_between = [](const Row& row) {
    return is_one_of(row.cells[1], {"->", "-->", "→"});
  };
  const auto holds_sources = [&](std::size_t column) {
    return std::ranges::any_of(rows, [&](const Row& row) {
      return std::ranges::any_of(
          rows, [&](const Row& other) { return other.cells[0] == row.cells[column]; });
    });
  };
  Columns first = first_columns(rows, 2);
  if (first != Columns{0, 1} || !std::ranges::all_of(rows, text_between)) return first;
  if (std::ranges::all_of(rows, arrow_between)) return {0, 2};
  const bool drawn = rows[0].cells[1].find_first_not_of("<->") == std::string_view::npos;
  if (drawn || (holds_sources(2) && !holds_sources(1))) {
    source.fail(rows[0].line,
                "the target in {} may be the third cell: say --columns 1,3 or --columns 1,2",
                shown(rows[0].line));
  }
  return first;
}

Columns headed_columns(const Source& source, const Cells& header, std::string_view line,
                       std::size_t width) {
  Columns columns = width == 2 ? link_columns(header) : node_column(header, true);
  if (columns.empty() && width == 2) columns = numbered_columns(header);
  if (!columns.empty()) return columns;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (!header[column].empty() && !is_attribute_word(header[column])) columns.push_back(column);
  }
  if (width == 1) return {columns.empty() ? 0 : columns[0]};
  if (columns.size() != 2 || header_key(header[columns[0]]) == "id" ||
      is_role_word(header[columns[0]]) || is_role_word(header[columns[1]])) {
    source.fail(line,
                "the header {} does not say which columns are a link's source and target: name "
                "them so, or give --columns A,B",
                shown(line));
  }
  return columns;
}

Columns choose_columns(const Source& source, const HeadedRows& table, const Layout& layout,
                       const Wanted& wanted) {
  const Cells header(layout.header.begin(), layout.header.end());
  const Row& top = table.header != nullptr ? *table.header : table.rows.front();
  const bool requested = !wanted.options.columns.empty();
  Columns columns = requested_columns(header, wanted.options);
  if (columns.empty() && header.empty() && wanted.width == 2)
    columns = commented_columns(source, top, layout.separator, wanted);
  if (!columns.empty()) {
    if (columns[0] == columns[1]) refuse("--columns names the same column twice");
    return columns;
  }
  if (requested) {
    source.fail(top.line, "{} does not have the columns {}", shown(top.line),
                joined(wanted.options.columns, " and "));
  }
  if (!header.empty()) return headed_columns(source, header, top.line, wanted.width);
  return wanted.width == 2 ? unheaded_link_columns(source, table.rows)
                           : first_columns(table.rows, 1);
}

}  // namespace

std::optional<std::int64_t> as_whole_number(std::string_view cell) {
  const std::optional<double> number = as_number(cell);
  if (!number || *number != std::trunc(*number) || std::abs(*number) >= 1e15) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

Sample sample_names(const Source& source, const Wanted& wanted) {
  return sample_table(source, wanted.width, wanted.options.separator,
                      [&](const Row& row) { return !named_columns(row, wanted).empty(); });
}

Layout find_layout(const Source& source, const Sample& sample, const Wanted& wanted) {
  if (!wanted.options.columns.empty() && wanted.options.columns.size() != 2) {
    refuse("--columns takes two names or numbers, as in --columns from,to or --columns 2,3");
  }
  Layout layout;
  layout.separator = sample.separator;
  layout.body = source.end();
  if (sample.rows.empty()) return layout;
  const HeadedRows table = find_header(source, sample, wanted);
  if (const Row* header = table.header) {
    if (has_row_names(table)) layout.header.emplace_back();
    layout.header.insert(layout.header.end(), header->cells.begin(), header->cells.end());
    layout.body = {header->line.data() + header->line.size(), source.end().data()};
    layout.cells = layout.header.size();
  } else {
    layout.body = {table.rows[0].line.data(), source.end().data()};
    layout.cells = table.rows[0].cells.size();
    layout.guessed = wanted.options.columns.empty();
  }
  layout.header_inferred = table.inferred;
  layout.columns = choose_columns(source, table, layout, wanted);
  layout.whole_numbers = std::ranges::all_of(table.rows, [&](const Row& row) {
    return std::ranges::all_of(layout.columns, [&](std::size_t column) {
      return as_whole_number(cell_at(row, column)).has_value();
    });
  });
  return layout;
}

}  // namespace holdfast::formats
