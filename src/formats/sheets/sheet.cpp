#include "formats/sheets/sheet.h"

#include "core/error.h"
#include "formats/sheets/xlsx_reader.h"

namespace kinfant {
namespace {

constexpr std::string_view kZipStart = "PK\x03\x04";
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

}  // namespace

Sheet parse_sheet(std::string_view content, const std::string& name,
                  const SheetReadOptions& options) {
  if (content.starts_with(kOldOfficeStart)) {
    throw InputError(
        "{}: is an .xls workbook, or one with a password. Save it as .xlsx without a password, or "
        "as CSV UTF-8.",
        name);
  }
  return content.starts_with(kZipStart) ? parse_xlsx(content, name, options)
                                        : parse_text_sheet(content, name, options.is_header);
}

void require_sheet_size(std::size_t rows, std::size_t columns, std::string_view name) {
  if (rows > kMaxSheetRows || rows * columns > kMaxSheetCells) {
    throw InputError("{}: has more than {} rows or {} cells, which is the limit. Split the sheet.",
                     name, kMaxSheetRows, kMaxSheetCells);
  }
}

}  // namespace kinfant
