#pragma once

#include <optional>
#include <string>
#include <string_view>

// What people type for one thing in several ways.

namespace kinfant::cohort {

/// In lower case, beyond A to Z too, without padding and with single spaces.
[[nodiscard]] std::string label_key(std::string_view text);

/// With a point for each comma.
[[nodiscard]] std::string with_decimal_point(std::string_view text);

/// The value of a plain, finite number with a decimal point or comma.
[[nodiscard]] std::optional<double> label_number(std::string_view text);

/// Empty, or a word that R, pandas, Excel or a database writes for an empty cell.
[[nodiscard]] bool is_blank_label(std::string_view text);

}  // namespace kinfant::cohort
