#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace holdfast {

/// A number that does not apply: blank in text and CSV, null in JSON, NaN in HDF5.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

/// One value of a table.
struct Cell {
  Cell(bool flag) : value(flag) {}
  template <std::integral Whole>
  Cell(Whole number) : value(static_cast<std::int64_t>(number)) {}
  Cell(double number) : value(number) {}
  Cell(std::string text) : value(std::move(text)) {}
  Cell(const char* text) : value(std::string(text)) {}

  std::variant<bool, std::int64_t, double, std::string> value;
};

/// Text that reads back as the same value; empty for kMissing.
std::string to_string(const Cell& cell);

struct Column {
  std::string name;
  std::variant<std::vector<bool>, std::vector<std::int64_t>, std::vector<double>,
               std::vector<std::string>>
      values;

  std::size_t size() const;
  Cell operator[](std::size_t row) const;
  /// The first cell sets the type. Whole numbers become real when the two are mixed.
  void append(const Cell& cell);
};

/// Named columns of one length: what commands print, and what result files store.
struct Table {
  Table() = default;
  explicit Table(const std::vector<std::string>& names);

  std::size_t rows() const { return columns.empty() ? 0 : columns.front().size(); }
  /// One cell for each column.
  void add_row(const std::vector<Cell>& cells);

  bool has(std::string_view name) const;
  /// These three throw if there is no such column.
  const Column& operator[](std::string_view name) const;
  std::vector<double> numbers(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;

  /// The given rows, in the given order.
  Table select(std::span<const std::size_t> wanted) const;

  std::vector<Column> columns;
};

}  // namespace holdfast
