#include "formats/sheets/sheet.h"

#include <algorithm>

#include "core/error.h"
#include "formats/csv_writer.h"
#include "formats/encoding.h"
#include "formats/error_values.h"
#include "formats/sheets/xlsx_reader.h"
#include "system/input_file.h"

namespace kinfant::formats {
namespace {

constexpr std::string_view kOldOfficeStart = "\xD0\xCF\x11\xE0";

Sheet parse_text_sheet(std::string_view content, const std::string& name,
                       const TableReader::HeaderTest& is_header) {
  TableReader table(content, name, is_header);
  table.tolerate_overflow();
  Sheet sheet{.header = table.header(), .decimal_commas = table.separator() != ','};
  while (table.next_row()) {
    require_sheet_size(sheet.rows.size() + 1, sheet.header.size(), name);
    SheetRow row{.number = table.line(), .overflows = table.row_overflows()};
    for (int column = 0; column < std::ssize(sheet.header); ++column) {
      row.cells.push_back(table.text(column));
    }
    sheet.rows.push_back(std::move(row));
  }
  return sheet;
}

bool is_workbook(std::string_view content, std::string_view name) {
  if (content.starts_with(kOldOfficeStart)) {
    throw input_error(
        "{}: is an .xls workbook, or one with a password. Save it as .xlsx without a password, or "
        "as CSV UTF-8.",
        name);
  }
  return is_xlsx(content);
}

Sheet without_error_values(Sheet sheet) {
  for (SheetRow& row : sheet.rows) {
    std::ranges::replace_if(row.cells, is_error_value, "");
  }
  std::erase_if(sheet.rows, [](const SheetRow& row) {
    return !row.overflows && std::ranges::all_of(row.cells, &std::string::empty);
  });
  return sheet;
}

/// Blank lines keep each row on the line of its number.
std::string to_table_text(const Sheet& sheet) {
  CsvWriter csv;
  const auto add = [&csv](const std::string& cell) { csv.add_text(cell); };
  std::ranges::for_each(sheet.header, add);
  for (int line = 1; const SheetRow& row : sheet.rows) {
    do {
      csv.end_row();
    } while (++line < row.number);
    std::ranges::for_each(row.cells, add);
  }
  csv.end_row();
  return std::move(csv).finish();
}

}  // namespace

Sheet parse_sheet(std::string_view content, const std::string& name,
                  const SheetReadOptions& options) {
  return without_error_values(is_workbook(content, name)
                                  ? parse_xlsx(content, name, options)
                                  : parse_text_sheet(decode_text(content, options.encoding, name),
                                                     name, options.is_header));
}

std::string read_table_text(const std::filesystem::path& path, std::uintmax_t max_bytes,
                            SheetReadOptions options) {
  const std::string content = system::read_file(path, max_bytes);
  const std::string name = path.string();
  if (!is_workbook(content, name)) {
    return decode_text(content, options.encoding, name);
  }
  options.worksheet_option = "a workbook that has only that one";
  return to_table_text(parse_sheet(content, name, options));
}

void require_sheet_size(std::size_t rows, std::size_t columns, std::string_view name) {
  if (rows > kMaxSheetRows || rows * columns > kMaxSheetCells) {
    throw input_error("{}: has more than {} rows or {} cells, which is the limit. Split the sheet.",
                      name, kMaxSheetRows, kMaxSheetCells);
  }
}

}  // namespace kinfant::formats
