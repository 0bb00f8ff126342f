// Users' text stays text. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <string>
#include <string_view>

#include "holdfast/core/table.hpp"

namespace holdfast {

/// For the content or the double-quoted attributes of XML and HTML.
std::string xml_text(std::string_view text);

std::string json_cell(const Cell& cell);

}  // namespace holdfast
