#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/sheet_columns.h"
#include "formats/sheets/date_mask.h"

namespace kinfant::cohort {

/// Which of the user's own columns a study's tables and pages show. No list of patterns finds every
/// name or date, so the others are private. Headers match as `column_key` has it.
struct ColumnChoice {
  std::vector<std::string> keep;         // Named in this run.
  std::vector<std::string> hide;         // Taken back in this run.
  std::vector<std::string> kept_before;  // Named in earlier runs. The sheet may lack them.
  /// Shown though never named, as they were in a study's tables before columns had to be. Nothing
  /// until a run has looked for them.
  std::optional<std::vector<std::string>> inherited;

  [[nodiscard]] bool names(std::string_view header) const;
  [[nodiscard]] bool inherits(std::string_view header) const;
};

/// A column that the study stores as it is, but for any dates in its text.
struct KeptColumn {
  int index = 0;
  std::string name;
  bool shown = false;  // In the tables and pages, and not only in the private folder.
  formats::DateContext context = formats::DateContext::kText;
  bool decimal_commas = false;
};

/// All but the birth's and the recording's date, those that a recording has fields for, and those
/// with neither a header nor a value. Each gets a name of its own.
///
/// Throws InputError if `choice` keeps or hides a column that is missing, or that cannot be.
[[nodiscard]] std::vector<KeptColumn> kept_columns(const formats::Sheet& sheet,
                                                   const SheetColumns& columns,
                                                   const ColumnChoice& choice);

/// A mask that knows the row's dates: those of the birth and the recording, and each other cell
/// that is written as one, unless the user has named its column.
[[nodiscard]] formats::DateMask own_dates(const formats::SheetRow& row, const SheetColumns& columns,
                                          const std::vector<KeptColumn>& kept);

/// The cell as the study stores it, by the row's own `mask`. Empty in a row that overflows.
[[nodiscard]] std::string kept_value(const formats::SheetRow& row, const KeptColumn& column,
                                     const formats::DateMask& mask);

}  // namespace kinfant::cohort
