#pragma once

#include "formats/sheets/sheet.h"

namespace kinfant::formats {

/// Whether the content starts as an xlsx workbook does.
[[nodiscard]] inline bool is_xlsx(std::string_view content) {
  return content.starts_with("PK\x03\x04");
}

/// `parse_sheet` for an Excel workbook. Hidden worksheets are passed over, a formula gives its
/// stored result outside `literal_columns`, and a cell merged over several rows counts in each.
///
/// It stands on libzip and pugixml because FreeXL 2.0 drops inline strings, cuts text of mixed
/// styles, reads a formula's "007.mp4" as 7 and ignores the 1904 date system, all without an error.
[[nodiscard]] Sheet parse_xlsx(std::string_view content, const std::string& name,
                               const SheetReadOptions& options);

}  // namespace kinfant::formats
