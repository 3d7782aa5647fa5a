#include "study/date_columns.h"

#include <algorithm>
#include <boost/regex.hpp>

#include "core/error.h"
#include "formats/text.h"
#include "study/label.h"
#include "study/six_digit_dates.h"

namespace kinfant {
namespace {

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
      "birthday|datetime|timestamp|[^_]*datum|[^_]*dato|fecha|naissance|nascimento|nacimiento|"
      "geboren)"
      "(?:_|$)|^(?:born|birth|due)(?:_on)?$");
  return regex_search(words_of(header), pattern);
}

/// Such as dob_d, BirthMonth and year_of_birth. Not birth_length_mm, nor age_days.
bool names_a_part_of_a_date(const std::string& header) {
  static const boost::regex pattern(fmt::format(
      "(?:^|_|(?=birth|dob))(?:{0}_?{1}|{1}_?(?:of_)?{0})_?$|^(?:year|month|yyyy|yob|dob)_?$",
      "(?:(?:birth|born|dob|d_o_b|due|edd|recording|recorded|rec|filmed|video|visit)(?:_?date)?|"
      "date|geb|geburts?|geboren|geboorte|naissance|nacimiento)",
      "(?:d|dd|day|m|mm|mo|mon|mth|month|y|yy|yr|yyyy|year|tag|monat|jahr|dag|maand|jaar|jour|mois|"
      "annee|dia|mes|ano)"));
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

DateMask mask_for(const SheetRow& row, const std::vector<bool>& is_date_column,
                  std::vector<Date> known) {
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

std::vector<bool> columns_to_keep(const Sheet& sheet, const SheetColumns& columns,
                                  const std::vector<std::string>& keep) {
  std::vector<bool> is_kept(sheet.header.size());
  for (const std::string& name : keep) {
    bool found = false;
    for (int column = 0; column < std::ssize(sheet.header); ++column) {
      if (column_key(sheet.header[column]) == column_key(name) &&
          !columns.role_of(column).ends_with("_date")) {
        is_kept[column] = found = true;
      }
    }
    if (!found) {
      throw InputError(
          "--keep-column is '{}'. Give a header of the sheet, other than those of the birth's and "
          "the recording's date.",
          excerpt(name));
    }
  }
  return is_kept;
}

std::vector<std::string_view> cells_of(const Sheet& sheet, int column) {
  std::vector<std::string_view> cells;
  cells.reserve(sheet.rows.size());
  for (const SheetRow& row : sheet.rows) {
    cells.emplace_back(row.cells[column]);
  }
  return cells;
}

}  // namespace

SheetDates find_dates(const Sheet& sheet, const SheetColumns& columns,
                      const std::vector<std::string>& keep) {
  SheetDates dates{.is_date_column = std::vector<bool>(sheet.header.size()),
                   .is_kept = columns_to_keep(sheet, columns, keep),
                   .masks = std::vector<DateMask>(sheet.rows.size())};
  // A column of ids stays, but its six-digit dates are then known to their rows' masks. A file's
  // name loses such digits in any case, and masking the codes of sites would merge them.
  std::vector<std::vector<Date>> known(sheet.rows.size());
  for (int column = 0; column < std::ssize(sheet.header); ++column) {
    const std::string_view role = columns.role_of(column);
    if (dates.is_kept[column] || role == "file" || role == "site") {
      continue;
    }
    const std::vector<std::optional<Date>> found = six_digit_dates(cells_of(sheet, column));
    dates.is_date_column[column] = !found.empty() && !is_never_dates(role);
    for (std::size_t row = 0; row < found.size(); ++row) {
      if (const std::optional<Date> date = found[row]) {
        known[row].push_back(*date);
      }
    }
  }
  // The second pass knows each row's dates, and so finds them inside identity numbers.
  for (int pass = 0; pass < 2; ++pass) {
    for (int column = 0; column < std::ssize(sheet.header); ++column) {
      const std::string_view role = columns.role_of(column);
      if (!dates.is_date_column[column] && !dates.is_kept[column] && !is_never_dates(role)) {
        dates.is_date_column[column] =
            role.ends_with("_date") || is_date_column(sheet, column, dates.masks);
      }
    }
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
      dates.masks[row] = mask_for(sheet.rows[row], dates.is_date_column, known[row]);
    }
  }
  return dates;
}

}  // namespace kinfant
