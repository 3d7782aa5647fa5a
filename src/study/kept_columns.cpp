#include "study/kept_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "study/input_search.h"
#include "study/label.h"

namespace kinfant {
namespace {

/// All its cells are numbers, and at least one has a comma that cannot be marking thousands.
bool has_decimal_commas(const Sheet& sheet, int column) {
  constexpr std::size_t kThousandsLength = 4;
  bool found = false;
  for (const SheetRow& row : sheet.rows) {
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

}  // namespace

std::vector<KeptColumn> kept_columns(const Sheet& sheet, const SheetColumns& columns,
                                     const SheetDates& dates) {
  const std::set<std::string_view> own = {"infant", "recording", "family", "site", "age_days"};
  std::vector<KeptColumn> kept;
  std::map<std::string, int> uses;
  for (int index = 0; index < std::ssize(sheet.header); ++index) {
    const std::string_view role = columns.role_of(index);
    std::string name = DateMask()(sheet.header[index], Suspicion::kText);
    const auto filled = [index](const SheetRow& row) { return !row.cells[index].empty(); };
    if (own.contains(role) || dates.is_date_column[index] ||
        (name.empty() && std::ranges::none_of(sheet.rows, filled))) {
      continue;
    }
    name = name.empty() ? fmt::format("column_{}", index + 1) : name;
    while (++uses[column_key(name)] > 1) {
      name = fmt::format("{}_{}", name, uses.at(column_key(name)));
    }
    const bool is_point = role == "subject" || role == "picture_size";
    const Suspicion suspicion = dates.is_kept[index] ? Suspicion::kId : Suspicion::kText;
    kept.push_back({index, name, role == "file" ? Suspicion::kFileName : suspicion,
                    sheet.decimal_commas && !is_point && has_decimal_commas(sheet, index)});
  }
  return kept;
}

std::string kept_value(const SheetRow& row, const KeptColumn& column, const DateMask& mask) {
  const std::string& cell = row.cells[column.index];
  if (row.overflows) {
    return {};
  }
  // A file's name may turn up in any column.
  return mask(column.decimal_commas ? with_decimal_point(cell) : cell,
              has_recording_extension(cell) ? Suspicion::kFileName : column.suspicion);
}

}  // namespace kinfant
