#pragma once

#include <optional>
#include <vector>

#include "cohort/problem.h"
#include "cohort/sheet_columns.h"
#include "formats/sheets/dates.h"

namespace kinfant::cohort {

/// How to read a sheet's two columns of dates. One that has no order has a problem.
struct SheetDateOrders {
  std::optional<formats::DateOrder> birth;
  std::optional<formats::DateOrder> recording;
  std::vector<Problem> problems;
};

/// `order` for both, if it is given. Else for each column, the one order that fits its dates, or
/// else also those of the other column. If that leaves none or two readings, it is a problem that
/// stops the run.
[[nodiscard]] SheetDateOrders infer_date_orders(const formats::Sheet& sheet,
                                                const SheetColumns& columns,
                                                std::optional<formats::DateOrder> order);

/// With both columns' dates as 2026-06-14 where `order`, or else the sheet itself, settles them, so
/// that they can stand beside another sheet's. Plain numbers stay as they are.
[[nodiscard]] formats::Sheet with_iso_dates(formats::Sheet sheet, const SheetColumns& columns,
                                            std::optional<formats::DateOrder> order);

}  // namespace kinfant::cohort
