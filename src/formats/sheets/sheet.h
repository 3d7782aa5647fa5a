#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table.h"

namespace kinfant::formats {

/// Bounds the file, and also a workbook's content once unpacked and the text of all cells.
inline constexpr std::size_t kMaxSheetBytes = 128 << 20;
inline constexpr int kMaxSheetRows = 200'000;
inline constexpr std::size_t kMaxSheetCells = 10'000'000;

struct SheetRow {
  int number = 0;                  // As an editor or a spreadsheet shows it, from 1.
  std::vector<std::string> cells;  // One for each column, without padding.
  bool overflows = false;          // It has more cells than the header, so some are misplaced.
};

/// A table of text, without its titles and empty rows. A spreadsheet's error values are empty.
struct Sheet {
  std::vector<std::string> header;
  std::vector<SheetRow> rows;
  bool decimal_commas = false;  // Whether a comma between digits may be a decimal mark.
};

struct SheetReadOptions {
  /// Finds the header among the top rows, and the worksheet that has it.
  TableReader::HeaderTest is_header;
  std::string worksheet;  // Needed where several worksheets have such a header.
  std::string_view worksheet_option = "`worksheet` NAME";  // How the user names it.
  std::string encoding;                                    // Of text, as `decode_text` takes it.
  /// The `column_key`s of the columns in which -3+2 is no sum, though Excel makes it a formula.
  std::vector<std::string> literal_columns;
};

/// Reads CSV, TSV or xlsx, recognised from the content. A workbook's dates come as 2026-06-14,
/// and its numbers with a decimal point. `name` stands for the file in messages. Throws InputError.
[[nodiscard]] Sheet parse_sheet(std::string_view content, const std::string& name,
                                const SheetReadOptions& options);

/// The same kinds of file as UTF-8 text for a `TableReader`. Throws InputError.
[[nodiscard]] std::string read_table_text(const std::filesystem::path& path,
                                          std::uintmax_t max_bytes, SheetReadOptions options);

/// Throws InputError if a table of this size is past the limits above.
void require_sheet_size(std::size_t rows, std::size_t columns, std::string_view name);

}  // namespace kinfant::formats
