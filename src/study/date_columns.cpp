#include "study/date_columns.h"

#include <algorithm>
#include <boost/regex.hpp>

#include "study/label.h"

namespace kinfant {
namespace {

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_never_dates(std::string_view role) {
  constexpr std::array<std::string_view, 8> kRoles = {"file",   "infant", "site",     "recording",
                                                      "family", "age",    "age_days", "gestation"};
  return std::ranges::find(kRoles, role) != kRoles.end();
}

/// "BirthDate" and "birth.date" as "birth_date".
std::string words_of(const std::string& header) {
  static const boost::regex boundary(R"((?<=[a-z])(?=[A-Z])|[[:punct:][:digit:]])");
  return column_key(regex_replace(header, boundary, "_"));
}

/// Such a column counts whatever its cells look like, so that no form of a date slips through.
bool names_a_date(const std::string& header) {
  static const boost::regex pattern(
      "(?:^|_)(?:(?:birth|due|visit|video|start|end|exam|rec|recording)?dates?|dob|d_o_b|edd|lmp|"
      "birthday|datetime|timestamp|[^_]*datum|[^_]*dato|fecha|naissance|nascimento|nacimiento)"
      "(?:_|$)|^(?:born|birth|due)(?:_on)?$");
  return regex_search(words_of(header), pattern);
}

bool names_a_part_of_a_date(const std::string& header) {
  static const boost::regex pattern(
      "(?:birth|born|dob|due|recording|recorded|video|visit)_?(?:year|month|day|yy|yyyy|mm|dd)$|"
      "^(?:year|month|day)_(?:of_)?(?:birth|born|recording|video|visit)$|"
      "^(?:year|month|yyyy|yob|geburts(?:jahr|monat|tag))$");
  return regex_search(words_of(header), pattern);
}

/// A spreadsheet's days from 2000 to 2063, or seconds or milliseconds since 1970 in like years.
bool fits_a_calendar(std::string_view cell) {
  const double value = label_number(cell).value_or(0);
  const auto within = [value](double low, double high) { return value >= low && value <= high; };
  return within(36'526, 59'900) || within(1e9, 2.2e9) || within(1e12, 2.2e12);
}

bool is_date_column(const Sheet& sheet, std::size_t column, const std::vector<DateMask>& masks) {
  constexpr std::size_t kShortestDate = 4;  // Shorter answers under "date known" are a yes or no.
  std::size_t filled = 0;
  std::size_t with_digits = 0;
  std::size_t long_with_digits = 0;
  std::size_t dated = 0;
  std::size_t calendar_numbers = 0;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    const std::string& cell = sheet.rows[row].cells[column];
    filled += is_blank_label(cell) ? 0 : 1;
    if (has_digit(cell)) {
      ++with_digits;
      long_with_digits += cell.size() >= kShortestDate ? 1 : 0;
      dated += masks[row](cell, Suspicion::kText) != cell ? 1 : 0;
      calendar_numbers += fits_a_calendar(cell) ? 1 : 0;
    }
  }
  const std::string& header = sheet.header[column];
  return names_a_part_of_a_date(header) ||
         (names_a_date(header) && (long_with_digits > 0 || filled == 0)) ||
         (dated > 0 && 3 * dated >= filled) ||
         (calendar_numbers > 0 && 2 * (calendar_numbers + dated) >= with_digits);
}

DateMask mask_for(const SheetRow& row, const std::vector<bool>& is_date_column) {
  std::vector<Date> known;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    for (const DateOrder order : kDateOrders) {
      const auto date =
          is_date_column[column] ? parse_date(row.cells[column], order) : std::nullopt;
      if (date && std::ranges::find(known, *date) == known.end()) {
        known.push_back(*date);
      }
    }
  }
  return DateMask(known);
}

}  // namespace

SheetDates find_dates(const Sheet& sheet, const SheetColumns& columns) {
  SheetDates dates{.is_date_column = std::vector<bool>(sheet.header.size()),
                   .masks = std::vector<DateMask>(sheet.rows.size())};
  // The second pass knows each row's dates, and so finds them inside identity numbers.
  for (int pass = 0; pass < 2; ++pass) {
    for (int column = 0; column < std::ssize(sheet.header); ++column) {
      const std::string_view role = columns.role_of(column);
      if (!dates.is_date_column[column] && !is_never_dates(role)) {
        dates.is_date_column[column] =
            role.ends_with("_date") || is_date_column(sheet, column, dates.masks);
      }
    }
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
      dates.masks[row] = mask_for(sheet.rows[row], dates.is_date_column);
    }
  }
  return dates;
}

}  // namespace kinfant
