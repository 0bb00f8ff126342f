// Names that are spelled alike. What is not valid UTF-8 stays as it is.
#pragma once

#include <string>
#include <string_view>

namespace holdfast::formats {

/// Joins letters with their accents (Unicode's NFC), since macOS may store the two apart.
void compose_accents(std::string& text);

/// Without differences of case, width or kind of space.
std::string folded_spelling(std::string_view name);

}  // namespace holdfast::formats
