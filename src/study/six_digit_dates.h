#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/sheets/dates.h"

namespace kinfant {

/// Each cell's date if the column is one of dates such as 140626 or AB140626, and else empty.
///
/// One such number may be anything, so the column decides: nearly all its cells that have digits
/// must hold a date in one order, and they must not count up as 100101, 100102 and 100201 do.
[[nodiscard]] std::vector<std::optional<Date>> six_digit_dates(
    const std::vector<std::string_view>& cells);

/// The days from one cell to the other in each order in which both are such dates, with or without
/// their first zero.
[[nodiscard]] std::vector<int> six_digit_spans_days(std::string_view from, std::string_view to);

}  // namespace kinfant
