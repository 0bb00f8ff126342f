#pragma once

#include <optional>

#include "formats/records.hpp"
#include "formats/table/rows.hpp"

namespace holdfast::formats {

/// The table as an adjacency matrix, with or without labels, if it is `certain` to be one or looks
/// like one. Refuses a small table that could as well be a list of links.
std::optional<Records> parse_matrix(const Source& source, const Sample& sample, bool certain);

}  // namespace holdfast::formats
