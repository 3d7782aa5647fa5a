#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/progress.h"

namespace kinfant::commands {

struct ReliabilityRequest {
  std::filesystem::path study;
  std::filesystem::path output;  // A folder.
  std::vector<std::string> where;
  int retest_days = 7;  // The most between two visits that count as a retest.
  int threads = 1;
};

/// Writes the tables and the report, all or none, and gives what to tell the user. Throws
/// InputError, also if there are too few infants for any figure.
[[nodiscard]] std::vector<std::string> measure_reliability(const ReliabilityRequest& request,
                                                           const Progress& progress);

}  // namespace kinfant::commands
