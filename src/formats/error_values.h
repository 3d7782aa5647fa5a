#pragma once

#include <string_view>

namespace kinfant::formats {

/// Whether a cell without padding is what a spreadsheet shows in the place of a value, in any
/// language: #NULL!, #NAME?, #N/A, #NV, #¡VALOR! or Err:502. A code such as #12 is not.
[[nodiscard]] bool is_error_value(std::string_view cell);

}  // namespace kinfant::formats
