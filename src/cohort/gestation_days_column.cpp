#include "cohort/gestation_days_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>

#include "cohort/label.h"
#include "cohort/sheet_ages.h"
#include "core/age.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

/// "GestAge (days)" as "gest_age_days_".
std::string words_of(const std::string& header) {
  static const boost::regex boundary(R"((?<=[a-z])(?=[A-Z])|[[:punct:][:digit:]])");
  return formats::column_key(regex_replace(formats::excerpt(header), boundary, "_"));
}

bool holds_days_of(const formats::Sheet& sheet, int column, int weeks_column) {
  static const boost::regex days(
      "(?:^|_)(?:d|dd|ds|j|t|plus|tage?|jours?|dag(?:en|er|ar|e)?|dias|días|giorni)(?:_|$)|day");
  static const boost::regex gestation("(?:^|_)(?:ga(?:_|d)|gest|ssw)");
  int filled = 0;
  int numbers = 0;
  int odd_days = 0;
  for (const formats::SheetRow& row : sheet.rows) {
    const std::string_view cell = row.cells[column];
    const std::optional<double> number = label_number(cell.substr(cell.starts_with('+') ? 1 : 0));
    filled += is_blank_label(cell) ? 0 : 1;
    numbers += number ? 1 : 0;
    odd_days += number && *number >= 0 && *number < kDaysPerWeek ? 1 : 0;
  }
  const bool all_odd_days = odd_days > 0 && odd_days == filled;
  const bool is_next = column == weeks_column + 1;
  const std::string own = words_of(sheet.header[column]);
  const std::string weeks = words_of(sheet.header[weeks_column]);
  const bool starts_alike = own.substr(0, own.find('_')) == weeks.substr(0, weeks.find('_'));
  if (!regex_search(own, days)) {
    // One header above both columns, or the same header twice.
    return all_odd_days && is_next && (own.empty() || starts_alike);
  }
  return (numbers > 0 && regex_search(own + "_", gestation)) ||
         (all_odd_days && (is_next || starts_alike || own.find('_') == std::string::npos));
}

}  // namespace

std::optional<Problem> unnamed_gestation_days(const formats::Sheet& sheet,
                                              const SheetColumns& columns, const ColumnMap& map) {
  const std::optional<int> weeks = columns.find("gestation");
  const auto needs_days = [&columns](const formats::SheetRow& row) {
    return is_whole_weeks(columns.cell(row, "gestation")) &&
           !columns.cell(row, "birth_date").empty() && !columns.cell(row, "recording_date").empty();
  };
  if (!weeks || map.contains("gestation_days") || columns.find("gestation_days") ||
      std::ranges::none_of(sheet.rows, needs_days)) {
    return std::nullopt;
  }
  for (int column = 0; column < std::ssize(sheet.header); ++column) {
    if (columns.role_of(column).empty() && holds_days_of(sheet, column, *weeks)) {
      const std::string& header = sheet.header[column];
      return Problem{
          .effect = Problem::Effect::kStopsRun,
          .column = columns.header_of("gestation"),
          .message = fmt::format(
              "holds whole weeks, and column {} seems to hold the days. If it does, {}. If not, "
              "give --column gestation_days= with no header.",
              column + 1,
              header.empty()
                  ? "head it gestation_days"
                  : fmt::format("give --column gestation_days={}", formats::excerpt(header)))};
    }
  }
  return std::nullopt;
}

}  // namespace kinfant::cohort
