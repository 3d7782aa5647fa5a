#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace kinfant::formats {

/// Put before a cell, it makes a spreadsheet take the cell as text.
inline constexpr char kFormulaGuard = '\'';

/// Whether `text`, less any guards at its start, would run as a formula. Plain numbers would not.
[[nodiscard]] bool needs_formula_guard(std::string_view text);

/// Builds UTF-8 CSV with commas and line feeds, cell by cell.
class CsvWriter {
 public:
  /// Quoted where needed, and guarded so that it stays text in a spreadsheet. `TableReader` gives
  /// the original back, less any padding.
  void add_text(std::string_view text);

  /// The fewest digits that read back as the same number; empty unless it is finite.
  void add_number(double value);

  void end_row();

  [[nodiscard]] std::string finish() && { return std::move(content_); }

 private:
  void start_cell();

  std::string content_;
  bool row_started_ = false;
};

}  // namespace kinfant::formats
