#pragma once

#include <string_view>

#include "kinfant/export.h"

namespace kinfant {

/// Kinfant's version, such as "0.1.0".
[[nodiscard]] KINFANT_API std::string_view version();

}  // namespace kinfant
