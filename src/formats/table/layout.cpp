#include "formats/table/layout.hpp"

#include <algorithm>
#include <cmath>

#include "formats/scan.hpp"
#include "formats/table/separator.hpp"
#include "holdfast/core/error.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast::formats {
namespace {

using Rows = std::span<const Row>;

std::string_view cell_at(const Row& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : std::string_view{};
}

bool is_text(std::string_view cell) { return !cell.empty() && !is_number(cell); }

bool precedes_blank_line(const Row& row, const Row& next) {
  return std::count(row.line.data() + row.line.size(), next.line.data(), '\n') > 1;
}

/// The columns that --columns gives, by their names in `header` or by number; empty if one is not.
Columns requested_columns(const Cells& header, const std::vector<std::string>& wanted) {
  Columns columns;
  for (const std::string& name : wanted) {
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

bool columns_by_name(const ReadOptions& options) {
  return !options.columns.empty() && requested_columns({}, options.columns).empty();
}

Columns named_columns(const Row& row, std::size_t width, const ReadOptions& options) {
  if (options.header == "none") return {};
  if (columns_by_name(options)) return requested_columns(row.cells, options.columns);
  return width == 2 ? link_columns(row.cells) : node_column(row.cells, false);
}

/// The first row with known words, or the end.
Rows::iterator find_named_header(Rows rows, std::size_t width, const ReadOptions& options) {
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    if (!named_columns(*row, width, options).empty()) return row;
    if (row - rows.begin() == kMaxTitleRows) break;
  }
  return rows.end();
}

class LayoutFinder {
 public:
  LayoutFinder(const Source& source, const Sample& sample, std::size_t width,
               const ReadOptions& options)
      : source_(source), sample_(sample), width_(width), options_(options), rows_(sample.rows) {}

  Layout find() {
    layout_.separator = sample_.separator;
    layout_.body = source_.end();
    if (rows_.empty()) return layout_;
    if (options_.header != "none") find_header();
    if (header_ != nullptr) {
      layout_.header.assign(header_->cells.begin(), header_->cells.end());
      skip_row_names();
    }
    choose_columns();
    if (rows_.empty()) return layout_;
    const char* start = header_ != nullptr ? header_->line.data() + header_->line.size()
                                           : rows_.front().line.data();
    layout_.body = {start, source_.end().data()};
    layout_.cells = header_ != nullptr ? layout_.header.size() : rows_.front().cells.size();
    layout_.guessed = header_ == nullptr && options_.columns.empty();
    layout_.whole_numbers = std::ranges::all_of(rows_, [&](const Row& row) {
      return std::ranges::all_of(layout_.columns, [&](std::size_t column) {
        const std::optional<double> number = as_number(cell_at(row, column));
        return number && std::abs(*number) < 1e15 &&
               *number == static_cast<double>(static_cast<std::int64_t>(*number));
      });
    });
    return layout_;
  }

 private:
  void take_header(Rows::iterator row) {
    header_ = &*row;
    rows_ = {row + 1, rows_.end()};
  }

  /// Whether a cell of `row` names a node in one of `others`.
  static bool recurs(const Row& row, const Columns& columns, Rows others) {
    return std::ranges::any_of(others, [&](const Row& other) {
      return std::ranges::any_of(columns, [&](std::size_t own) {
        return std::ranges::any_of(columns, [&](std::size_t column) {
          return !cell_at(row, own).empty() && cell_at(other, column) == cell_at(row, own);
        });
      });
    });
  }

  /// The first columns that are not empty throughout.
  Columns first_columns() const {
    Columns columns;
    const std::size_t cells = rows_.empty() ? 0 : rows_.back().cells.size();
    for (std::size_t column = 0; columns.size() < width_; ++column) {
      const auto filled = [&](const Row& row) { return !cell_at(row, column).empty(); };
      if (column >= cells || std::ranges::any_of(rows_, filled)) columns.push_back(column);
    }
    return columns;
  }

  void find_header() {
    if (!options_.header.empty()) {
      const std::uint64_t line = parse_count(options_.header, "--header, unless it is 'none',");
      const auto row = std::ranges::find(
          rows_, line, [&](const Row& other) { return source_.line_of(other.line); });
      if (row == rows_.end()) refuse("{} has no header on line {}", source_.name, line);
      take_header(row);
    } else if (const auto row = find_named_header(rows_, width_, options_); row != rows_.end()) {
      const Rows titles(rows_.begin(), row);
      take_header(row);
      check_titles(titles);
    } else {
      if (width_ == 2) rows_ = below_titles(sample_);
      guess_header();
    }
  }

  /// Rows above the header are dropped, so none may look like data.
  void check_titles(Rows titles) const {
    const Columns columns = named_columns(*header_, width_, options_);
    for (const Row& title : titles) {
      if (title.cells.size() != header_->cells.size()) continue;
      const bool bare_name = title.line.find(' ') == std::string_view::npos &&
                             !precedes_blank_line(titles.back(), *header_);
      if (width_ == 1 ? bare_name : recurs(title, columns, rows_)) {
        source_.fail(header_->line,
                     "{0} looks like a header, but line {1} above it looks like "
                     "data: say --header {2} or --header none",
                     shown(header_->line), source_.line_of(title.line),
                     source_.line_of(header_->line));
      }
    }
  }

  /// A header in other words shows as text above numbers, or as words that name no node.
  void guess_header() {
    const Columns names =
        options_.columns.empty() ? first_columns() : requested_columns({}, options_.columns);
    const auto all_text = [&](const Row& row) {
      return std::ranges::none_of(names,
                                  [&](std::size_t at) { return is_number(cell_at(row, at)); });
    };
    const auto numbers_below = [](Rows below, std::size_t column) {
      return !below.empty() && std::ranges::all_of(below, [&](const Row& row) {
        return is_number(cell_at(row, column));
      });
    };
    // Above numbered nodes, every row of text is a title, and the last may be a header.
    const auto numbered = std::ranges::find_if_not(rows_, all_text);
    const Rows body(numbered, rows_.end());
    if (numbered != rows_.begin() && body.size() >= rows_.size() - body.size() &&
        std::ranges::all_of(names, [&](std::size_t at) { return numbers_below(body, at); }) &&
        !recurs(*(numbered - 1), names, {rows_.begin(), numbered - 1})) {
      take_header(numbered - 1);
      if (header_->cells.size() != body.front().cells.size() && !is_delimiter(sample_.separator)) {
        header_ = nullptr;
      }
      return;
    }
    const Row& first = rows_.front();
    const Rows below = rows_.subspan(1);
    const Columns nouns =
        width_ == 2 ? numbered_columns(first.cells) : node_column(first.cells, true);
    const Columns& own = nouns.empty() ? names : nouns;
    if (below.empty() || recurs(first, own, below)) return;
    bool is_header = !nouns.empty() && (width_ == 1 || !shares_stem(first, nouns.front(), below));
    if (std::ranges::none_of(first.cells, is_number)) {
      for (std::size_t column = 0; column < first.cells.size(); ++column) {
        const std::string_view cell = first.cells[column];
        const bool heads_values = column >= width_ || is_attribute_word(cell);
        is_header = is_header || (heads_values && is_text(cell) && numbers_below(below, column));
      }
    }
    if (is_header) take_header(rows_.begin());
  }

  /// "Node 1" heads a column of cities, but is one of the nodes above "Node 3".
  static bool shares_stem(const Row& row, std::size_t column, Rows below) {
    const std::string_view stem = row.cells[column].substr(0, row.cells[column].size() - 1);
    return std::ranges::any_of(
        below, [&](const Row& other) { return cell_at(other, column).starts_with(stem); });
  }

  /// R numbers the rows, and leaves that column out of the header.
  void skip_row_names() {
    const bool numbered = !rows_.empty() && std::ranges::all_of(rows_, [&](const Row& row) {
      return row.cells.size() == header_->cells.size() + 1 && row.line.starts_with('"') &&
             as_count(row.cells.front());
    });
    if (numbered && header_->line.starts_with('"')) layout_.header.emplace(layout_.header.begin());
  }

  /// A comment just above the rows, such as SNAP's "# FromNodeId ToNodeId".
  Columns commented_columns() const {
    std::string_view above = trimmed({source_.text.data(), rows_.front().line.data()});
    above.remove_prefix(above.rfind('\n') + 1);
    if (take_while(above, [](char mark) { return mark == '#' || mark == '%'; }).empty()) return {};
    RowScanner scanner(source_, above, sample_.separator, true);
    Row comment;
    if (!scanner.next(comment) || comment.cells.size() != rows_.front().cells.size()) return {};
    return named_columns(comment, width_, options_);
  }

  void choose_columns() {
    const Cells header(layout_.header.begin(), layout_.header.end());
    Columns& columns = layout_.columns;
    const std::string_view place = header_ != nullptr ? header_->line : rows_.front().line;
    if (!options_.columns.empty()) {
      columns = requested_columns(header, options_.columns);
      if (columns.empty() && header_ == nullptr) columns = commented_columns();
      if (columns.empty()) {
        source_.fail(place, "{} does not have the columns {}", shown(place),
                     joined(options_.columns, " and "));
      }
      if (columns[0] == columns[1]) refuse("--columns names the same column twice");
      return;
    }
    if (header_ == nullptr) {
      if (width_ == 2) columns = commented_columns();
      if (columns.empty()) columns = first_columns();
      return;
    }
    columns = width_ == 2 ? link_columns(header) : node_column(header, true);
    if (columns.empty() && width_ == 2) columns = numbered_columns(header);
    if (!columns.empty()) return;
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (!header[column].empty() && !is_attribute_word(header[column])) columns.push_back(column);
    }
    if (width_ == 1) {
      columns.resize(1);
    } else if (columns.size() != 2 || header_key(header[columns[0]]) == "id" ||
               is_role_word(header[columns[0]]) || is_role_word(header[columns[1]])) {
      source_.fail(place,
                   "the header {} does not say which columns are a link's source and "
                   "target: name them so, or give --columns A,B",
                   shown(place));
    }
  }

  const Source& source_;
  const Sample& sample_;
  std::size_t width_;
  const ReadOptions& options_;
  Rows rows_;  ///< Those not yet taken for titles or the header.
  const Row* header_ = nullptr;
  Layout layout_;
};

}  // namespace

Sample sample_names(const Source& source, std::size_t width, const ReadOptions& options) {
  return sample_table(source, width, options.separator,
                      [&](const Row& row) { return !named_columns(row, width, options).empty(); });
}

bool has_named_columns(const Sample& sample, std::size_t width, const ReadOptions& options) {
  const Rows rows = sample.rows;
  return !options.columns.empty() || find_named_header(rows, width, options) != rows.end();
}

std::span<const Row> below_titles(const Sample& sample) {
  const Rows rows = sample.rows;
  std::size_t titles = 0;
  for (std::size_t at = 0; at + 1 < rows.size() && at < kMaxTitleRows; ++at) {
    const Row& row = rows[at];
    if (row.cells.size() > 1 || is_number(row.cells[0])) break;
    // A single word could be a node that was meant to be isolated.
    if (row.cells[0].find(' ') != std::string_view::npos ||
        precedes_blank_line(row, rows[at + 1])) {
      titles = at + 1;
    }
  }
  return rows.subspan(titles);
}

Layout find_layout(const Source& source, const Sample& sample, std::size_t width,
                   const ReadOptions& options) {
  if (!options.columns.empty() && options.columns.size() != 2) {
    refuse("--columns takes two names or numbers, as in --columns from,to or --columns 2,3");
  }
  return LayoutFinder(source, sample, width, options).find();
}

}  // namespace holdfast::formats
