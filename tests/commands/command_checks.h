#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <functional>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "formats/sheets/sheet.h"
#include "support/process.h"

// Putting a command together, and looking at what came of it.

namespace kinfant {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// For `EXPECT_TRUE`, which then shows what the program said.
inline testing::AssertionResult succeeded(const Outcome& outcome) {
  return testing::AssertionResult(outcome.exit_code == 0)
         << "status " << outcome.exit_code << ": " << outcome.err;
}

/// Likewise, for bad input and a message that holds `cause`.
inline testing::AssertionResult refused(const Outcome& outcome, const std::string& cause) {
  const bool named = outcome.err.find(cause) != std::string::npos;
  return testing::AssertionResult(outcome.exit_code == 2 && named)
         << "status " << outcome.exit_code << " and, for '" << cause << "': " << outcome.err;
}

/// The words on standard output.
inline Arguments printed_words(const Outcome& outcome) {
  std::istringstream words(outcome.out);
  return {std::istream_iterator<std::string>(words), {}};
}

/// Cells by their headers.
using Row = std::map<std::string, std::string>;

/// Of a CSV file or a workbook.
inline std::vector<Row> read_rows(const std::filesystem::path& path) {
  const formats::Sheet sheet = formats::parse_sheet(read_text(path), path.string(), {});
  std::vector<Row> rows(sheet.rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t i = 0; i < sheet.header.size(); ++i) {
      rows[row][sheet.header[i]] = sheet.rows[row].cells[i];
    }
  }
  return rows;
}

inline std::vector<std::string> read_column(const std::filesystem::path& path,
                                            const std::string& header) {
  std::vector<std::string> cells;
  for (const Row& row : read_rows(path)) {
    cells.push_back(row.at(header));
  }
  return cells;
}

/// False if it has not come about in five minutes. It looks often enough to catch a running program
/// between two of its files.
inline bool wait_until(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  return true;
}

}  // namespace kinfant
