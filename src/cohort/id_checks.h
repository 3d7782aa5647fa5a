#pragma once

#include <vector>

#include "cohort/cohort_sheet.h"
#include "cohort/stacked_sheets.h"

namespace kinfant::cohort {

/// Gives each infant, family and site one spelling, with a warning where that changes a row. An
/// infant's or a family's id that holds a date gets a problem, unless the user keeps its column.
[[nodiscard]] std::vector<CohortRow> check_ids(std::vector<CohortRow> rows,
                                               const std::vector<std::string>& header,
                                               const SheetColumns& columns,
                                               const ColumnChoice& choice);

/// Problems that stop the run, for infants, families and sites that a spreadsheet may have changed:
/// 7 beside 007, and 1.23457E+11.
[[nodiscard]] std::vector<Problem> ids_changed_as_numbers(const StackedSheets& sheets,
                                                          const SheetColumns& columns);

}  // namespace kinfant::cohort
