#include "formats/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "formats/scan.hpp"

namespace holdfast::formats {
namespace {

std::string composed(std::string_view text, int more_options = 0) {
  utf8proc_uint8_t* start = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &start,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | more_options));
  const std::unique_ptr<void, void (*)(void*)> owner(start, std::free);
  return size < 0 ? std::string(text) : std::string(start, start + size);
}

/// Nothing below U+0300, whose first byte this is, ever changes.
bool may_compose(std::string_view text) {
  unsigned char highest = 0;
  for (const char byte : text) highest = std::max(highest, static_cast<unsigned char>(byte));
  return highest >= 0xCC;
}

}  // namespace

// Word by word, so that no accent joins a format's own punctuation.
void compose_accents(std::string& text) {
  if (!may_compose(text)) return;
  const auto in_word = [](unsigned char byte) { return byte >= 'A'; };
  std::string result;
  result.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    result += take_while(rest, [&](char byte) { return !in_word(byte); });
    const std::string_view word = take_while(rest, in_word);
    result += may_compose(word) ? std::string_view(composed(word)) : word;
  }
  text = std::move(result);
}

std::string folded_spelling(std::string_view name) {
  return composed(name, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
}

}  // namespace holdfast::formats
