#pragma once

#include <filesystem>
#include <string>

namespace holdfast {

/// A file's text as the network readers see it: in UTF-8, with "\n" for every line ending.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace holdfast
