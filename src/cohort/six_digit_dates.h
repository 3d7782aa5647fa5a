#pragma once

#include <string_view>
#include <vector>

namespace kinfant::cohort {

/// The days from one cell to the other in each order in which both are dates such as 140626, with
/// or without their first zero.
[[nodiscard]] std::vector<int> six_digit_spans_days(std::string_view from, std::string_view to);

}  // namespace kinfant::cohort
