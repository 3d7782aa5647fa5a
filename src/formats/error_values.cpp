#include "formats/error_values.h"

#include <algorithm>

#include "core/parse_number.h"

namespace kinfant::formats {

bool is_error_value(std::string_view cell) {
  constexpr std::string_view kOfLibreOffice = "Err:";
  constexpr std::size_t kShortest = 3;
  if (cell.starts_with(kOfLibreOffice)) {
    return parse_number<int>(cell.substr(kOfLibreOffice.size())).has_value();
  }
  if (cell.size() < kShortest || !cell.starts_with('#') ||
      cell.find(' ') != std::string_view::npos) {
    return false;
  }
  const auto is_of_a_code = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
  return cell.ends_with('!') || cell.ends_with('?') || std::ranges::none_of(cell, is_of_a_code);
}

}  // namespace kinfant::formats
