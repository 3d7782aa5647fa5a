#pragma once

#include <string>

namespace kinfant::formats {

/// "1:30" as "90", and any other text as it is. That includes hours, since a spreadsheet makes
/// 01:30:00 of a typed 1:30.
[[nodiscard]] std::string clock_as_seconds(const std::string& time);

}  // namespace kinfant::formats
