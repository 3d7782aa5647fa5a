#include "formats/csv_writer.h"

#include <fmt/compile.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "core/parse_number.h"
#include "formats/text.h"

namespace kinfant::formats {

bool needs_formula_guard(std::string_view text) {
  const std::size_t start = text.find_first_not_of("' \t\r\n");
  if (start == std::string_view::npos || text.substr(start, 1).find_first_of("=+-@") != 0) {
    return false;
  }
  return !parse_number(text.substr(start));
}

void CsvWriter::add_text(std::string_view text) {
  start_cell();
  text = trim(text);
  const bool quoted = text.find_first_of("\",;\t\r\n") != std::string_view::npos;
  std::string cell(text);
  if (needs_formula_guard(text)) {
    cell.insert(cell.begin(), kFormulaGuard);
  }
  content_ += quoted ? '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"' : cell;
}

void CsvWriter::add_number(double value) {
  start_cell();
  if (std::isfinite(value)) {
    std::array<char, 32> digits{};  // The longest double takes 24.
    content_.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value));
  }
}

void CsvWriter::end_row() {
  content_ += '\n';
  row_started_ = false;
}

void CsvWriter::start_cell() {
  if (std::exchange(row_started_, true)) {
    content_ += ',';
  }
}

}  // namespace kinfant::formats
