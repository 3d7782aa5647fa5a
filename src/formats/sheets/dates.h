#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace kinfant::formats {

using Date = std::chrono::sys_days;

enum class DateOrder { kDayFirst, kMonthFirst, kYearFirst };

inline constexpr std::array kDateOrders = {DateOrder::kDayFirst, DateOrder::kMonthFirst,
                                           DateOrder::kYearFirst};
inline constexpr std::array<std::string_view, 3> kDateOrderNames = {"day-first", "month-first",
                                                                    "year-first"};

/// The date in a cell, or nothing if the cell is anything else or no such day exists. A weekday
/// before it and a time after it are ignored.
///
/// `order` has a say only where the form leaves it open, as 01/02/2026 does. 2026-02-01, 20260201,
/// "1 Feb 2026" and a spreadsheet's serial number read the same in every order.
[[nodiscard]] std::optional<Date> parse_date(std::string_view text, DateOrder order);

/// As 2026-06-14.
[[nodiscard]] std::string format_date(Date date);

/// The day that a spreadsheet stores as `serial`, for days from March 1900 on.
[[nodiscard]] Date date_of_serial(int serial);

}  // namespace kinfant::formats
