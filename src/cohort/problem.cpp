#include "cohort/problem.h"

#include <fmt/format.h>

namespace kinfant::cohort {

std::string describe(const Problem& problem) {
  if (problem.row > 0 && !problem.column.empty()) {
    return fmt::format("Row {}, column {}: {}", problem.row, problem.column, problem.message);
  }
  if (problem.row > 0) {
    return fmt::format("Row {}: {}", problem.row, problem.message);
  }
  return problem.column.empty() ? problem.message
                                : fmt::format("Column {}: {}", problem.column, problem.message);
}

}  // namespace kinfant::cohort
