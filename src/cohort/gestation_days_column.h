#pragma once

#include <optional>

#include "cohort/problem.h"
#include "cohort/sheet_columns.h"

namespace kinfant::cohort {

/// A problem that stops the run if ages would come from whole weeks of gestation while another
/// column plainly holds the days, and `map` does not say whether it does.
[[nodiscard]] std::optional<Problem> unnamed_gestation_days(const formats::Sheet& sheet,
                                                            const SheetColumns& columns,
                                                            const ColumnMap& map);

}  // namespace kinfant::cohort
