#pragma once

#include <string>
#include <string_view>

#include "formats/source.hpp"

namespace holdfast::formats {

struct DotToken {
  enum class Kind : std::uint8_t { id, keyword, symbol, end };
  Kind kind = Kind::end;
  std::string text;  ///< An id's content, a keyword in lower case, or the symbol.
  std::string_view place;

  bool is(std::string_view syntax) const { return kind != Kind::id && text == syntax; }
};

/// Removes the next token of the DOT language from `rest`, a view into the source.
DotToken take_dot_token(const Source& source, std::string_view& rest);

}  // namespace holdfast::formats
