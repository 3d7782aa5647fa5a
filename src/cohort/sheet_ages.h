#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cohort/problem.h"
#include "cohort/sheet_columns.h"
#include "formats/sheets/dates.h"

namespace kinfant::cohort {

/// As 28 and 28w are, which say nothing of the days.
[[nodiscard]] bool is_whole_weeks(std::string_view cell);

/// Days of gestation from "28+3", "28w3d", "28 3/7", "28.43" or whole weeks. Throws InputError for
/// anything else: "28.3" could mean three days or three tenths of a week.
[[nodiscard]] int parse_gestation_days(std::string_view text);

struct RowAge {
  std::optional<int> days;  // Post-term.
  std::vector<Problem> problems;
};

struct SheetAges {
  std::vector<RowAge> rows;
  std::vector<Problem> problems;  // Those of a whole column.
};

/// Each row's age, as stated or from its dates and gestation. No message repeats a date.
/// Without `order`, dates such as 01/02/2026 are read as `infer_date_orders` has it.
/// `lost_formulas` says that the ages come from a file in which a spreadsheet would have kept only
/// its results.
[[nodiscard]] SheetAges ages_of(const formats::Sheet& sheet, const SheetColumns& columns,
                                std::optional<formats::DateOrder> order,
                                bool lost_formulas = false);

}  // namespace kinfant::cohort
