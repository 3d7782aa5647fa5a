#pragma once

#include <filesystem>

#include "pipeline/predictions_file.h"

namespace kinfant {

struct MetricsRequest {
  std::filesystem::path predictions;
  std::filesystem::path output;  // A folder.
  PredictionsOptions options;
};

/// Scores predictions from any source as `evaluate` scores its own, and writes evaluation.json and
/// report.html: both or neither. Throws InputError or Interrupted.
Evaluation score_predictions(const MetricsRequest& request);

}  // namespace kinfant
