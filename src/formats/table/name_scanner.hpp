#pragma once

#include <array>
#include <deque>
#include <string>
#include <string_view>

#include "formats/table/layout.hpp"

namespace holdfast::formats {

/// Whether a spreadsheet would run this text as a formula, once any apostrophes before it are gone.
inline bool hides_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

/// Reads the names in each row of a table's body, and refuses a row that does not fit the others.
class NameScanner {
 public:
  NameScanner(const Source& source, const Layout& layout);

  /// False at the end. The names are valid for as long as the scanner is.
  bool next();
  const Row& row() const { return row_; }
  std::string_view name(std::size_t side) const { return names_[side]; }

 private:
  [[noreturn]] void refuse_missing_name(std::size_t column) const;
  void check_width() const;
  std::string_view cleaned(std::string_view cell);

  const Source& source_;
  const Layout& layout_;
  RowScanner scanner_;
  Row row_;
  bool first_has_text_ = false;  ///< Beyond its names.
  std::array<std::string_view, 2> names_;
  std::deque<std::string> rewritten_;
};

}  // namespace holdfast::formats
