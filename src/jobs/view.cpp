#include "holdfast/jobs/view.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "holdfast/core/error.hpp"
#include "holdfast/core/text.hpp"

namespace holdfast {
namespace {

std::vector<double> shares(const Settings& settings, const std::string& name) {
  std::vector<double> values = settings.reals(name);
  for (const double value : values) {
    if (value < 0 || value > 1) refuse("{} takes numbers from 0 to 1, not {}", name, value);
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

bool cell_is(const Cell& cell, const std::string& text, const std::string& column) {
  if (const auto* real = std::get_if<double>(&cell.value)) return *real == parse_real(text, column);
  if (const auto* whole = std::get_if<std::int64_t>(&cell.value)) {
    return static_cast<double>(*whole) == parse_real(text, column);
  }
  return to_string(cell) == text;
}

}  // namespace

const Options& view_options() {
  using enum Option::Type;
  static const Options options{
      {"where", text, "only the cases with COLUMN=VALUE, such as n=100; repeats", {}, "where"},
      {"at", list, "only the steps nearest to these fractions removed: 0.1,0.5", {}, "at"},
      {"quantiles", list, "these levels instead of the stored ones: 0.01,0.99"},
  };
  return options;
}

View view_of(const Settings& settings) {
  return {settings.knows("summary") && settings.flag("summary"), settings.all("where"),
          shares(settings, "at"), shares(settings, "quantiles")};
}

std::vector<std::size_t> rows_where(const Table& table, const std::vector<std::string>& where) {
  std::vector<std::string> names;
  names.reserve(table.columns.size());
  for (const Column& column : table.columns) names.push_back(column.name);
  std::map<std::string, std::vector<std::string>> wanted;
  for (const std::string& condition : where) {
    const std::size_t equals = condition.find('=');
    if (equals == std::string::npos) refuse("where takes COLUMN=VALUE, not '{}'", condition);
    const std::string& name = names[parse_choice(condition.substr(0, equals), names, "column")];
    wanted[name].push_back(condition.substr(equals + 1));
  }

  std::vector<std::size_t> rows(table.rows());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  for (const auto& condition : wanted) {
    const Column& column = table[condition.first];
    std::erase_if(rows, [&](std::size_t row) {
      return std::ranges::none_of(condition.second, [&](const std::string& value) {
        return cell_is(column[row], value, column.name);
      });
    });
  }
  if (rows.empty() && table.rows() > 0) refuse("nothing has {}", joined(where, " and "));
  return rows;
}

Table selected(const Table& table, const View& view) {
  if (!view.quantiles.empty()) refuse("only the curves of an attack have quantiles");
  std::vector<std::size_t> rows = rows_where(table, view.where);
  if (!view.at.empty()) {
    if (!table.has("fraction")) refuse("this table has no fractions for --at to choose from");
    const std::vector<double> fractions = table.numbers("fraction");
    std::erase_if(rows, [&](std::size_t row) {
      return std::ranges::none_of(view.at,
                                  [&](double at) { return std::abs(fractions[row] - at) < 1e-9; });
    });
    if (rows.empty()) refuse("nothing is stored at that fraction");
  }
  return table.select(rows);
}

}  // namespace holdfast
