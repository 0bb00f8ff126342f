#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/table/header_row.hpp"

namespace holdfast::formats {

/// Where a table's names are.
struct Layout {
  Separator separator = Separator::spaces;
  std::string_view body;            ///< From below the titles and the header to the source's end.
  std::vector<std::string> header;  ///< Empty if there is none.
  Columns columns;
  std::size_t cells = 0;  ///< In the header, or else in the first row.
  bool guessed = false;   ///< Neither a header nor the user said which rows and columns count.
  bool header_inferred = false;
  bool whole_numbers = false;  ///< The names are numbers, so 7.0 is 7.
};

std::optional<std::int64_t> as_whole_number(std::string_view cell);

/// The first rows of a table, under the separator that suits it.
Sample sample_names(const Source& source, const Wanted& wanted);

/// Refuses a table that can be read in two ways, naming the option that settles it.
Layout find_layout(const Source& source, const Sample& sample, const Wanted& wanted);

}  // namespace holdfast::formats
