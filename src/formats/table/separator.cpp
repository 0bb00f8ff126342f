#include "formats/table/separator.hpp"

#include <algorithm>
#include <array>

#include "formats/scan.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast::formats {
namespace {

using RowSpan = std::span<const Row>;

constexpr std::string_view kDelimiters = "\t;,|";
constexpr std::array kSeparators{Separator::tab, Separator::semicolon, Separator::comma,
                                 Separator::bar, Separator::aligned,   Separator::spaces};

std::size_t split_rows(RowSpan rows) {
  return std::ranges::count_if(rows, [](const Row& row) { return row.cells.size() > 1; });
}

bool same_width(RowSpan rows) {
  return std::ranges::all_of(
      rows, [&](const Row& row) { return row.cells.size() == rows.front().cells.size(); });
}

/// The rows from the middle on, which titles do not reach.
RowSpan later_rows(const Sample& sample) {
  return RowSpan(sample.rows).subspan(std::min(sample.rows.size() / 2, kMaxTitleRows));
}

/// How well a separator parts a header and the rows below it; 0 if it yields no header.
int header_fit(const Sample& sample, std::size_t width,
               const std::function<bool(const Row&)>& is_header) {
  // A node's name may hold spaces, so single ones never part the columns of a list of nodes.
  if (width == 1 && sample.separator == Separator::spaces) return 0;
  const RowSpan rows = sample.rows;
  const RowSpan top = rows.first(std::min(rows.size(), kMaxTitleRows + 1));
  const auto header = std::ranges::find_if(top, is_header);
  if (header == top.end()) return 0;
  const RowSpan table = rows.subspan(header - top.begin());
  if (header->cells.size() == 1) return 1;
  if (is_delimiter(sample.separator)) return 2 * split_rows(table) > table.size() + 1 ? 5 : 2;
  if (sample.separator == Separator::spaces) return same_width(table) ? 4 : 3;
  return split_rows(table) == table.size() ? 4 : 1;
}

Separator by_shape(const std::vector<Sample>& samples, std::size_t width) {
  const auto later = [&](Separator separator) {
    return later_rows(samples[static_cast<std::size_t>(separator)]);
  };
  const auto all_numbers = [&](Separator separator) {
    return std::ranges::all_of(later(separator),
                               [](const Row& row) { return starts_with_numbers(row, 2); });
  };
  const auto has_dictionary = [](const Row& row) {
    return row.cells.size() == 2 && row.line.ends_with('}') &&
           row.line.find(" {") != std::string_view::npos;
  };
  if (std::ranges::all_of(later(Separator::spaces), has_dictionary)) return Separator::spaces;
  // Among numbers, tabs and spaces mix freely, unless tabs also set off empty cells.
  if (all_numbers(Separator::spaces) && !all_numbers(Separator::tab)) return Separator::spaces;
  for (const Separator separator : kSeparators) {
    const RowSpan rows = later(separator);
    if (!is_delimiter(separator) || split_rows(rows) < rows.size()) continue;
    const bool ragged_tabs =
        separator == Separator::tab && same_width(later(Separator::aligned)) &&
        std::ranges::any_of(rows, [](const Row& row) { return row.cells[1].empty(); }) &&
        !rows.back().cells[0].empty() && later(Separator::aligned)[0].cells.size() == 2;
    const RowSpan whole = samples[static_cast<std::size_t>(separator)].rows;
    const bool typed_spaces = separator == Separator::tab && split_rows(whole) < whole.size() &&
                              same_width(samples.back().rows);
    if (typed_spaces && width > 1) return Separator::spaces;
    if (width > 1 || split_rows(whole) + 1 >= whole.size()) {
      return ragged_tabs ? Separator::aligned : separator;
    }
  }
  if (width == 1) return Separator::aligned;
  // A faulty row should be reported as such, under the separator of the others.
  for (const Separator separator : {Separator::semicolon, Separator::comma}) {
    const RowSpan rows = samples[static_cast<std::size_t>(separator)].rows;
    if (2 * split_rows(rows) >= rows.size() &&
        split_rows(samples.back().rows) < samples.back().rows.size()) {
      return separator;
    }
  }
  const RowSpan aligned = later(Separator::aligned);
  const bool padded_weights =
      same_width(samples.back().rows) &&
      std::ranges::all_of(aligned, [](const Row& row) { return is_number(row.cells.back()); }) &&
      aligned.front().cells.size() == 2 && samples.back().rows.front().cells.size() == 3;
  return split_rows(aligned) == aligned.size() && same_width(aligned) && !padded_weights
             ? Separator::aligned
             : Separator::spaces;
}

}  // namespace

bool starts_with_numbers(const Row& row, std::size_t width) {
  return row.cells.size() >= width &&
         std::all_of(row.cells.data(), row.cells.data() + width, is_number);
}

Sample sample_table(const Source& source, std::size_t width, const std::string& wanted,
                    const std::function<bool(const Row&)>& is_header) {
  std::string_view text = source.text;
  std::size_t chosen = std::string_view::npos;
  // Excel takes the separator from a first line such as "sep=;".
  if (lower_case(text.substr(0, 4)) == "sep=")
    chosen = kDelimiters.find(take_line(text).substr(4, 1));
  if (!wanted.empty()) {
    chosen = wanted.size() == 1 ? kDelimiters.find(wanted) : std::string_view::npos;
    if (chosen == std::string_view::npos) {
      chosen = parse_choice(wanted, {"tab", "semicolon", "comma", "bar", "aligned", "spaces"},
                            "separator");
    }
  }
  if (chosen != std::string_view::npos) return {source, text, kSeparators[chosen]};

  std::vector<Sample> samples;
  samples.reserve(kSeparators.size());
  int best_fit = 0;
  for (const Separator separator : kSeparators) {
    const Sample& sample = samples.emplace_back(source, text, separator);
    if (sample.rows.empty()) return std::move(samples.back());
    if (const int fit = header_fit(sample, width, is_header); fit > best_fit) {
      best_fit = fit;
      chosen = samples.size() - 1;
    }
  }
  // Under a header of one column, the whole line is the name.
  if (best_fit == 0) chosen = static_cast<std::size_t>(by_shape(samples, width));
  return std::move(samples[chosen]);
}

}  // namespace holdfast::formats
