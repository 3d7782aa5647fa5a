#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cohort/sheet_columns.h"

namespace kinfant::cohort {

struct NamedSheet {
  std::filesystem::path path;
  formats::Sheet sheet;
  bool ages_as_text = false;  // It has a column of ages in weeks, and is no workbook.
};

/// The rows of a cohort sheet and then of those joined to it, under one header.
struct StackedSheets {
  formats::Sheet table;
  std::vector<std::size_t> sheet_of_row;  // 0 for the cohort sheet.
  std::vector<std::string> names;         // Of the sheets' files.

  [[nodiscard]] bool is_joined(std::size_t row) const { return sheet_of_row[row] > 0; }

  /// "row 5", or "row 5 of outcomes.csv" in a joined sheet.
  [[nodiscard]] std::string place_of(std::size_t row) const;
};

/// Columns of one name become one, and the `ignored` ones lose their header and cells. Where `map`
/// names the infants' column, some of the sheets may still call it `infant`.
///
/// Throws InputError if a joined sheet has a misplaced cell or no column to match its rows by, if
/// no sheet has an ignored column, or if all together pass the limits of one sheet.
[[nodiscard]] StackedSheets stack_sheets(std::vector<NamedSheet> sheets, const ColumnMap& map,
                                         const std::vector<std::string>& ignored);

}  // namespace kinfant::cohort
