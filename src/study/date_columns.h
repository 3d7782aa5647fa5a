#pragma once

#include <vector>

#include "formats/sheets/date_mask.h"
#include "study/sheet_columns.h"

namespace kinfant {

struct SheetDates {
  std::vector<bool> is_date_column;  // For each column.
  std::vector<DateMask> masks;       // For each row: one that knows that row's dates.
};

/// Finds the columns that must reach no output, since with the age any date of a child's gives
/// its date of birth away.
///
/// They are those whose header speaks of a date or a part of one, those of which a third of the
/// cells hold a date, and those of numbers that fit a spreadsheet's or a computer's calendar. The
/// columns that name the file, the recording, the infant, its family, site and age are never among
/// them.
[[nodiscard]] SheetDates find_dates(const Sheet& sheet, const SheetColumns& columns);

}  // namespace kinfant
