#pragma once

#include <cstdint>
#include <ostream>

#include "holdfast/core/table.hpp"

namespace holdfast {

enum class TableStyle : std::uint8_t {
  /// Aligned, with two spaces between columns and six significant digits.
  plain,
  /// RFC 4180. Text that a spreadsheet would run as a formula gets an apostrophe in front.
  csv,
  /// An array of row objects.
  json,
};

/// In CSV and JSON, numbers read back exactly.
void print_table(std::ostream& out, const Table& table, TableStyle style);

}  // namespace holdfast
