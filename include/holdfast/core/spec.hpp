#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace holdfast {

/// The notation NAME[:key=value,...] of models and attacks.
struct Spec {
  std::string name;
  std::vector<std::pair<std::string, std::string>> settings;  ///< As written; no key twice.

  std::optional<std::string> find(std::string_view key) const;
  /// Refuses any other key, naming the nearest known one.
  void allow_only(const std::vector<std::string>& keys) const;
};

/// A comma with no "=" after it belongs to the value before it, so that paths may hold commas.
Spec parse_spec(std::string_view text);
std::string to_string(const Spec& spec);

}  // namespace holdfast
