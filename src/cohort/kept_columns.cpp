#include "cohort/kept_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cohort/input_search.h"
#include "cohort/label.h"
#include "core/error.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

/// Each is looked for in each of the row's cells.
constexpr std::size_t kMostOwnDates = 60;

/// All its cells are numbers, and at least one has a comma that cannot be marking thousands.
bool has_decimal_commas(const formats::Sheet& sheet, int column) {
  constexpr std::size_t kThousandsLength = 4;
  bool found = false;
  for (const formats::SheetRow& row : sheet.rows) {
    const std::string& cell = row.cells[column];
    if (!is_blank_label(cell) && !label_number(cell)) {
      return false;
    }
    const std::size_t comma = cell.find(',');
    found |= comma != std::string::npos &&
             (cell.size() - comma != kThousandsLength || cell.starts_with("0,"));
  }
  return found;
}

bool lists(const std::vector<std::string>& headers, std::string_view header) {
  return std::ranges::count(headers, formats::column_key(header), formats::column_key) > 0;
}

void check_choice(const formats::Sheet& sheet, const SheetColumns& columns,
                  const std::vector<KeptColumn>& kept, const ColumnChoice& choice) {
  // Nothing for a name that no column has.
  const auto role_under = [&](const std::string& name) -> std::optional<std::string_view> {
    const auto header =
        std::ranges::find(sheet.header, formats::column_key(name), formats::column_key);
    if (header != sheet.header.end()) {
      return columns.role_of(static_cast<int>(header - sheet.header.begin()));
    }
    const auto key_of = [](const KeptColumn& column) { return formats::column_key(column.name); };
    return std::ranges::count(kept, formats::column_key(name), key_of) > 0
               ? std::optional(std::string_view())
               : std::nullopt;
  };
  for (const std::string& name : choice.keep) {
    if (const auto role = role_under(name); !role || role->ends_with("_date")) {
      throw input_error(
          "--keep-column is '{}'. Give a header of the sheet, other than those of the birth's and "
          "the recording's date.",
          formats::excerpt(name));
    }
  }
  for (const std::string& name : choice.hide) {
    if (const auto role = role_under(name); !role || !role->empty() || lists(choice.keep, name)) {
      throw input_error(
          "--hide-column is '{}'. Give a header of the sheet that is not one of Kinfant's own, nor "
          "given to --keep-column.",
          formats::excerpt(name));
    }
  }
}

}  // namespace

bool ColumnChoice::names(std::string_view header) const {
  return lists(keep, header) || (lists(kept_before, header) && !lists(hide, header));
}

bool ColumnChoice::inherits(std::string_view header) const {
  return inherited && lists(*inherited, header) && !lists(hide, header);
}

std::vector<KeptColumn> kept_columns(const formats::Sheet& sheet, const SheetColumns& columns,
                                     const ColumnChoice& choice) {
  const std::set<std::string_view> own = {"infant", "recording", "family", "site", "age_days"};
  std::vector<KeptColumn> kept;
  std::map<std::string, int> uses;
  for (int index = 0; index < std::ssize(sheet.header); ++index) {
    const std::string_view role = columns.role_of(index);
    const std::string& header = sheet.header[index];
    std::string name = formats::DateMask()(header, formats::DateContext::kText);
    const auto filled = [index](const formats::SheetRow& row) { return !row.cells[index].empty(); };
    if (own.contains(role) || role.ends_with("_date") ||
        (name.empty() && std::ranges::none_of(sheet.rows, filled))) {
      continue;
    }
    name = name.empty() ? fmt::format("column_{}", index + 1) : name;
    while (++uses[formats::column_key(name)] > 1) {
      name = fmt::format("{}_{}", name, uses.at(formats::column_key(name)));
    }
    const bool named = choice.names(header) || choice.names(name);
    const bool is_point = role == "subject" || role == "picture_size";
    const formats::DateContext context =
        named ? formats::DateContext::kId : formats::DateContext::kText;
    kept.push_back(
        {.index = index,
         .name = name,
         .shown = !role.empty() || named || choice.inherits(name),
         .context = role == "file" ? formats::DateContext::kFileName : context,
         .decimal_commas = sheet.decimal_commas && !is_point && has_decimal_commas(sheet, index)});
  }
  check_choice(sheet, columns, kept, choice);
  return kept;
}

formats::DateMask own_dates(const formats::SheetRow& row, const SheetColumns& columns,
                            const std::vector<KeptColumn>& kept) {
  std::set<formats::Date> dates;
  const auto add = [&dates](std::string_view cell) {
    for (const formats::DateOrder order : formats::kDateOrders) {
      if (const std::optional<formats::Date> date = formats::parse_date(cell, order)) {
        dates.insert(*date);
      }
    }
  };
  add(columns.cell(row, "birth_date"));
  add(columns.cell(row, "recording_date"));
  for (const KeptColumn& column : kept) {
    const std::string& cell = row.cells[column.index];
    if (columns.role_of(column.index).empty() && column.context != formats::DateContext::kId &&
        dates.size() < kMostOwnDates && formats::has_digit(cell) && !label_number(cell)) {
      add(cell);
    }
  }
  return formats::DateMask(std::vector(dates.begin(), dates.end()));
}

std::string kept_value(const formats::SheetRow& row, const KeptColumn& column,
                       const formats::DateMask& mask) {
  const std::string& cell = row.cells[column.index];
  if (row.overflows) {
    return {};
  }
  if (const std::optional<formats::Date> serial =
          label_number(cell) ? formats::parse_date(cell, formats::DateOrder::kYearFirst)
                             : std::nullopt;
      serial && std::ranges::count(mask.known(), *serial) > 0) {
    return std::string(formats::kDateMask);
  }
  // A file's name may turn up in any column.
  return mask(column.decimal_commas ? with_decimal_point(cell) : cell,
              has_recording_extension(cell) ? formats::DateContext::kFileName : column.context);
}

}  // namespace kinfant::cohort
