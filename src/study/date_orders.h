#pragma once

#include <optional>
#include <vector>

#include "formats/sheets/dates.h"
#include "study/problem.h"
#include "study/sheet_columns.h"

namespace kinfant {

/// How to read a sheet's two columns of dates. One that has no order has a problem.
struct SheetDateOrders {
  std::optional<DateOrder> birth;
  std::optional<DateOrder> recording;
  std::vector<Problem> problems;
};

/// For each column, the one order that fits its dates, or else also those of the other column. If
/// that leaves none or two readings, it is a problem that stops the run.
[[nodiscard]] SheetDateOrders infer_date_orders(const Sheet& sheet, const SheetColumns& columns);

}  // namespace kinfant
