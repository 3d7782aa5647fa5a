#include "cohort/stacked_sheets.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

std::vector<NamedSheet> with_one_infant_header(std::vector<NamedSheet> sheets,
                                               const ColumnMap& map) {
  const auto own = map.find("infant");
  const auto has_own = [&own](const NamedSheet& named) {
    return std::ranges::count(named.sheet.header, formats::column_key(own->second),
                              formats::column_key) > 0;
  };
  if (own == map.end() || std::ranges::none_of(sheets, has_own)) {
    return sheets;
  }
  for (NamedSheet& named : sheets) {
    const auto usual = std::ranges::find(named.sheet.header, "infant", formats::column_key);
    if (!has_own(named) && usual != named.sheet.header.end()) {
      *usual = own->second;
    }
  }
  return sheets;
}

void require_matchable(const NamedSheet& named, bool joined, const ColumnMap& map) {
  const std::string name = named.path.string();
  const SheetColumns columns(named.sheet.header, map, name);
  if (!joined) {
    columns.require_complete({}, name);
    return;
  }
  if (!columns.find("infant") && !columns.find("file") && !columns.find("recording")) {
    throw input_error(
        "{}: has no column infant, file or recording to match its rows by. Rename one, or name it "
        "with --column infant=HEADER.",
        name);
  }
  const auto overflowing = std::ranges::find_if(named.sheet.rows, &formats::SheetRow::overflows);
  if (overflowing != named.sheet.rows.end()) {
    throw input_error(
        "{}:{}: the row has more cells than the header. Put quotation marks around any value that "
        "holds the separator.",
        name, overflowing->number);
  }
}

/// For each sheet, where each of its columns goes in one header.
struct Layout {
  std::vector<std::string> header;
  std::vector<std::vector<std::size_t>> places;
};

/// A sheet's second column of one name goes with another sheet's second.
Layout layout_of(const std::vector<NamedSheet>& sheets) {
  Layout layout;
  std::map<std::pair<std::string, int>, std::size_t> place_of;
  for (const NamedSheet& named : sheets) {
    std::map<std::string, int> uses;
    std::vector<std::size_t>& places = layout.places.emplace_back();
    for (const std::string& name : named.sheet.header) {
      const std::string key = formats::column_key(name);
      const auto [known, is_new] = place_of.try_emplace({key, uses[key]++}, layout.header.size());
      places.push_back(is_new || key.empty() ? layout.header.size() : known->second);
      if (places.back() == layout.header.size()) {
        layout.header.push_back(name);
      }
    }
  }
  return layout;
}

formats::Sheet without_column(formats::Sheet table, const std::string& name) {
  bool found = false;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (formats::column_key(table.header[column]) == formats::column_key(name)) {
      found = true;
      table.header[column].clear();
      std::ranges::for_each(table.rows,
                            [column](formats::SheetRow& row) { row.cells[column].clear(); });
    }
  }
  if (!found) {
    throw input_error("--ignore-column is '{}'. Give a header of the sheet, once.",
                      formats::excerpt(name));
  }
  return table;
}

}  // namespace

std::string StackedSheets::place_of(std::size_t row) const {
  return fmt::format("row {}{}", table.rows[row].number,
                     is_joined(row) ? " of " + names[sheet_of_row[row]] : "");
}

StackedSheets stack_sheets(std::vector<NamedSheet> sheets, const ColumnMap& map,
                           const std::vector<std::string>& ignored) {
  sheets = with_one_infant_header(std::move(sheets), map);
  const Layout layout = layout_of(sheets);
  StackedSheets all{.table = {.header = layout.header}};
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    formats::Sheet& sheet = sheets[i].sheet;
    if (sheets.size() > 1) {
      require_matchable(sheets[i], i > 0, map);
    }
    formats::require_sheet_size(all.table.rows.size() + sheet.rows.size(), layout.header.size(),
                                sheets[i].path.string());
    all.names.push_back(formats::excerpt(sheets[i].path.filename().string()));
    all.table.decimal_commas |= sheet.decimal_commas;
    for (formats::SheetRow& row : sheet.rows) {
      std::vector<std::string> cells(layout.header.size());
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        cells[layout.places[i][column]] = std::move(row.cells[column]);
      }
      row.cells = std::move(cells);
      all.table.rows.push_back(std::move(row));
      all.sheet_of_row.push_back(i);
    }
  }
  for (const std::string& name : ignored) {
    all.table = without_column(std::move(all.table), name);
  }
  return all;
}

}  // namespace kinfant::cohort
