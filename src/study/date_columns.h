#pragma once

#include <vector>

#include "formats/sheets/date_mask.h"
#include "study/sheet_columns.h"

namespace kinfant {

struct SheetDates {
  std::vector<bool> is_date_column;  // For each column.
  std::vector<bool> is_kept;         // For each column: the user says that it holds no dates.
  std::vector<DateMask> masks;       // For each row: one that knows that row's dates.
};

/// Finds the columns that must reach no output, since with the age any date of a child's gives
/// its date of birth away.
///
/// They are those whose header speaks of a date or a part of one, those of which a third of the
/// cells hold a date, those of six-digit dates, and those of numbers that fit a spreadsheet's or a
/// computer's calendar. The columns that name the file, the recording, the infant, its family, site
/// and age are never among them, nor are those whose header is in `keep`.
///
/// Throws InputError if `keep` names no column, or that of the birth's or the recording's date.
[[nodiscard]] SheetDates find_dates(const Sheet& sheet, const SheetColumns& columns,
                                    const std::vector<std::string>& keep);

}  // namespace kinfant
