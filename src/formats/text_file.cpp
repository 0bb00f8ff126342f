#include "holdfast/formats/text_file.hpp"

#include "formats/source.hpp"

namespace holdfast {

std::string read_text_file(const std::filesystem::path& path) {
  return formats::make_source(formats::read_bytes(path), path, {}).text;
}

}  // namespace holdfast
