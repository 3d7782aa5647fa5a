#pragma once

#include <vector>

#include "cohort/problem.h"
#include "cohort/stacked_sheets.h"

namespace kinfant::cohort {

struct GatheredRecordings {
  formats::Sheet sheet;                            // A row for each recording.
  std::vector<std::vector<Problem>> row_problems;  // For each of those rows.
  std::vector<Problem> problems;                   // Of no one recording.
};

/// Fills the row of each recording from the rows that only say more about it: those of the joined
/// sheets, and those of the cohort sheet that name its infant and no file.
///
/// A value reaches all the infant's recordings unless its row names one of them, or it belongs to
/// a visit, as an age does. Values that differ leave the cell empty and fail the recording. No
/// message repeats a value. Throws InputError if the result passes a sheet's limit of size.
[[nodiscard]] GatheredRecordings gather_recordings(const StackedSheets& sheets,
                                                   const SheetColumns& columns);

}  // namespace kinfant::cohort
