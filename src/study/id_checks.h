#pragma once

#include <vector>

#include "study/cohort_sheet.h"
#include "study/date_columns.h"

namespace kinfant {

/// Gives each infant, family and site one spelling, with a warning where that changes a row. An
/// infant's or a family's id that holds a date gets a problem, unless the user keeps its column.
[[nodiscard]] std::vector<CohortRow> check_ids(std::vector<CohortRow> rows,
                                               const SheetColumns& columns,
                                               const SheetDates& dates);

}  // namespace kinfant
