#pragma once

#include <string>
#include <string_view>

namespace holdfast::formats {

/// Unpacks gzip, bzip2 or xz, and returns anything else as it is. `name` is for messages.
std::string unpacked(std::string bytes, const std::string& name);

std::string gzipped(std::string_view text);

}  // namespace holdfast::formats
