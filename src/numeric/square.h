#pragma once

namespace kinfant::numeric {

[[nodiscard]] constexpr double square(double value) { return value * value; }

}  // namespace kinfant::numeric
