#pragma once

#include <string>
#include <variant>
#include <vector>

// Tables as Kinfant writes them for R, pandas and spreadsheets.

namespace kinfant::formats {

/// Text stays text, however it looks. Empty text and NaN are an empty cell.
using DataCell = std::variant<std::string, double>;

struct DataTable {
  std::string name;  // Of its worksheet: up to 31 letters.
  std::vector<std::string> header;
  std::vector<std::vector<DataCell>> rows;
};

[[nodiscard]] std::string to_csv(const DataTable& table);

/// An Excel workbook with one worksheet for each table. It holds no formula and no date.
[[nodiscard]] std::string to_xlsx(const std::vector<DataTable>& tables);

}  // namespace kinfant::formats
