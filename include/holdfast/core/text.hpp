#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace holdfast {

std::string_view trimmed(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);
std::string joined(const std::vector<std::string>& words, std::string_view separator);

/// "1 link", "12,000 links".
std::string counted(std::uint64_t count, std::string_view noun);

// Each parser throws an InputError that names `what` if the whole text is not such a value.

/// A whole number from 0 up, also written as 10_000 or 1e4.
std::uint64_t parse_count(std::string_view text, std::string_view what);
/// A finite number.
double parse_real(std::string_view text, std::string_view what);
/// true or false.
bool parse_flag(std::string_view text, std::string_view what);
/// The position of `text` among `choices`.
std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices,
                         std::string_view what);

/// The choice with the least edit distance from `word`.
std::string nearest_word(std::string_view word, const std::vector<std::string>& choices);

}  // namespace holdfast
