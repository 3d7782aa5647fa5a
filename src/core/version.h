#pragma once

#include <string_view>

namespace kinfant {

/// The program's version, such as "0.1.0".
[[nodiscard]] std::string_view version();

}  // namespace kinfant
