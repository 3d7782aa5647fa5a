#pragma once

#include <string>
#include <string_view>

// How a workbook stores a cell's value (ECMA-376, part 1).

namespace kinfant::formats {

/// What a number format says about the meaning of a number.
struct NumberFormat {
  enum class Kind { kPlain, kDate, kTime };
  Kind kind = Kind::kPlain;
  int min_digits = 0;  // 3 for the format 000, which shows 7 as 007.
};

/// `code` is empty for a built-in format.
[[nodiscard]] NumberFormat number_format(int id, std::string_view code);

/// A date as 2026-06-14, a time as 0:01:30, and any other number to Excel's 15 digits.
[[nodiscard]] std::string number_text(double value, NumberFormat format, bool days_from_1904);

/// What was typed to get `formula`, if that only adds or subtracts numbers, as -3+2 and 12+3/7 do.
/// Else empty.
[[nodiscard]] std::string typed_sum(std::string_view formula);

/// Replaces each _x000D_ and the like by its character.
[[nodiscard]] std::string decode_xlsx_text(std::string_view text);

/// Text fit for an XML element, which `decode_xlsx_text` gives back after the XML parser.
[[nodiscard]] std::string encode_xlsx_text(std::string_view text);

}  // namespace kinfant::formats
