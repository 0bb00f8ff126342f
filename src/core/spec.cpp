#include "holdfast/core/spec.hpp"

#include <algorithm>

#include "holdfast/core/error.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast {

std::optional<std::string> Spec::find(std::string_view key) const {
  for (const auto& [known, value] : settings) {
    if (known == key) return value;
  }
  return std::nullopt;
}

void Spec::allow_only(const std::vector<std::string>& keys) const {
  for (const auto& [key, value] : settings) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    refuse("{} has no key '{}': did you mean '{}'? Its keys are {}", name, key,
           nearest_word(key, keys), joined(keys, ", "));
  }
}

Spec parse_spec(std::string_view text) {
  const std::size_t colon = text.find(':');
  Spec spec{std::string(trimmed(text.substr(0, colon))), {}};
  if (colon == std::string_view::npos) return spec;
  for (const std::string_view piece : split(text.substr(colon + 1), ',')) {
    if (trimmed(piece).empty()) continue;
    const std::size_t equals = piece.find('=');
    if (equals == std::string_view::npos) {
      if (spec.settings.empty()) refuse("'{}' in '{}' must be written key=value", piece, text);
      spec.settings.back().second.append(",").append(piece);
      continue;
    }
    const std::string_view key = trimmed(piece.substr(0, equals));
    if (spec.find(key)) refuse("'{}' sets '{}' twice", text, key);
    spec.settings.emplace_back(key, trimmed(piece.substr(equals + 1)));
  }
  return spec;
}

std::string to_string(const Spec& spec) {
  std::string text = spec.name;
  char separator = ':';
  for (const auto& [key, value] : spec.settings) {
    text += fmt::format("{}{}={}", std::exchange(separator, ','), key, value);
  }
  return text;
}

}  // namespace holdfast
