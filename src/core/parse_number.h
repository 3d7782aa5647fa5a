#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace kinfant {

/// The finite number that the whole text is, with a decimal point and no padding or plus sign.
template <typename Number = double>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  const bool whole = error == std::errc() && end == text.end();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace kinfant
