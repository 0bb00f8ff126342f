#pragma once

#include <span>

#include "formats/table/header_words.hpp"
#include "formats/table/rows.hpp"
#include "holdfast/formats/read.hpp"

namespace holdfast::formats {

using Rows = std::span<const Row>;

/// What is sought in a table: `width` columns of names.
struct Wanted {
  std::size_t width;
  const ReadOptions& options;
};

/// A sample, parted into its header and the rows of data.
struct HeadedRows {
  const Row* header = nullptr;
  Rows rows;
  bool inferred = false;  ///< The header's words are unknown: it shows only by contrast.
};

/// Drops titles. Refuses a row that could be a header as well as data.
HeadedRows find_header(const Source& source, const Sample& sample, const Wanted& wanted);

/// The rows after any titles: lines of one cell above a wider table.
Rows below_titles(const Sample& sample);

/// The first row near the top with known words, or null.
const Row* find_named_header(Rows rows, const Wanted& wanted);
/// The columns that known words, or the names of --columns, pick in a row; empty if none do.
Columns named_columns(const Row& row, const Wanted& wanted);
/// The columns that --columns gives, by their names in `header` or by number; empty if one is not.
Columns requested_columns(const Cells& header, const ReadOptions& options);
/// The first columns that are not empty throughout.
Columns first_columns(Rows rows, std::size_t width);

inline std::string_view cell_at(const Row& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : std::string_view{};
}

}  // namespace holdfast::formats
