#include "report/escape.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace holdfast {
namespace {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; }))
    return std::string(text);
  return nlohmann::json::parse(json_string(text)).get<std::string>();
}

}  // namespace

std::string xml_text(std::string_view text) {
  constexpr std::string_view kMarkup = "<>&\"";
  constexpr std::array kEntities{"&lt;", "&gt;", "&amp;", "&quot;"};
  std::string escaped;
  for (const char byte : valid_utf8(text)) {
    if (const std::size_t found = kMarkup.find(byte); found != std::string_view::npos) {
      escaped += kEntities.at(found);
    } else if (static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t') {
      escaped += "\uFFFD";  // XML has no way to write these, nor the two below.
    } else {
      escaped += byte;
      if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF")) escaped.back() = '\xBD';
    }
  }
  return escaped;
}

std::string json_cell(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell.value)) return json_string(*text);
  const auto* real = std::get_if<double>(&cell.value);
  return real != nullptr && !std::isfinite(*real) ? "null" : to_string(cell);
}

}  // namespace holdfast
