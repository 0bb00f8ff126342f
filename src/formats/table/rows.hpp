#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source.hpp"

namespace holdfast::formats {

/// `spaces` parts cells at any spaces or tabs; `aligned` only at a tab or at two spaces or more.
enum class Separator : std::uint8_t { tab, semicolon, comma, bar, aligned, spaces };

inline bool is_delimiter(Separator separator) { return separator < Separator::aligned; }

/// Also without the no-break spaces, zero-width spaces and byte-order marks of pasted text.
std::string_view without_outer_space(std::string_view cell);

/// Such as #N/A, which a failed formula leaves in a spreadsheet.
bool starts_with_cell_error(std::string_view text);

struct Row {
  /// Without quotes or outer space. The last is not empty.
  std::vector<std::string_view> cells;
  std::string_view line;  ///< A view into the source.
  bool plain = false;     ///< Every cell is just letters and digits.
};

/// Splits text into rows. Skips blank rows, ruled lines, and comments, which start with # or %.
class RowScanner {
 public:
  /// A `lenient` scanner takes a stray quote for a letter, so that separators can be tried out.
  RowScanner(const Source& source, std::string_view text, Separator separator,
             bool lenient = false);

  /// False at the end. The cells are valid for as long as the scanner is.
  bool next(Row& row);

  /// From now on, refuses a comment such as "#a,b", which could as well be a row with so many
  /// delimited cells.
  void doubt_comments(std::size_t width) { doubted_width_ = width; }

 private:
  bool split_plain_line(Row& row);
  void split_line(Row& row);
  const char* past_cell(const char* at) const;
  const char* read_quoted(const char* opening, std::string_view& cell);
  const char* past_padding(const char* at) const;

  const Source* source_;
  const char* at_;
  const char* end_;
  Separator separator_;
  char delimiter_;
  bool lenient_;
  std::size_t doubted_width_ = 0;
  std::forward_list<std::string> unquoted_;
};

/// The first rows of a table under one separator, from which its layout is judged.
struct Sample {
  Sample(const Source& source, std::string_view text, Separator tried);

  Separator separator;
  RowScanner scanner;
  std::vector<Row> rows;
  bool whole = false;  ///< There are no more rows.
};

}  // namespace holdfast::formats
