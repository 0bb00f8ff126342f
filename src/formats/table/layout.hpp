#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/table/header_words.hpp"
#include "formats/table/rows.hpp"
#include "holdfast/formats/read.hpp"

namespace holdfast::formats {

/// Where a table's names are.
struct Layout {
  Separator separator = Separator::spaces;
  std::string_view body;            ///< From below the titles and the header to the source's end.
  std::vector<std::string> header;  ///< Empty if there is none.
  Columns columns;
  std::size_t cells = 0;       ///< In the header, or else in the first row.
  bool guessed = false;        ///< Neither a header nor the user said which rows and columns count.
  bool whole_numbers = false;  ///< The names are numbers, so 7.0 is 7.
};

/// The first rows of a table with `width` columns of names.
Sample sample_names(const Source& source, std::size_t width, const ReadOptions& options);

/// Whether a header with known words, or the user, says where the names are.
bool has_named_columns(const Sample& sample, std::size_t width, const ReadOptions& options);

/// The rows after any titles: lines of one cell above a wider table.
std::span<const Row> below_titles(const Sample& sample);

/// Refuses a table that can be read in two ways, naming the option that settles it.
Layout find_layout(const Source& source, const Sample& sample, std::size_t width,
                   const ReadOptions& options);

}  // namespace holdfast::formats
