#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"

namespace kinfant {

struct StoredPrediction {
  std::string method;
  double score = 0;  // NaN if the model withheld it.
  std::string predicted;
  bool trained_on_simulated = false;
  bool in_sample = false;
};

/// What a study's tables take from one result.json.
struct StoredResult {
  bool assessable = false;
  bool simulated = false;
  double duration_s = 0;
  double usable_s = 0;
  std::vector<Finding> findings;  // The first of each code.
  std::vector<double> measures;   // In the catalogue's order; NaN where there is none.
  std::vector<StoredPrediction> predictions;
  std::string input_sha256;
  std::string tracker;
  std::string weights_sha256;
};

/// Nothing unless the folder has all that `analyze` writes, and its result can be read.
[[nodiscard]] std::optional<StoredResult> read_stored_result(const std::filesystem::path& folder);

}  // namespace kinfant
