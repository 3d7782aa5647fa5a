#pragma once

#include <filesystem>

#include "experiment/io/predictions_file.h"

namespace kinfant::commands {

struct MetricsRequest {
  std::filesystem::path predictions;
  std::filesystem::path output;  // A folder.
  experiment::PredictionsOptions options;
};

/// Scores predictions from any source as `evaluate` scores its own, and writes evaluation.json and
/// report.html: both or neither. Throws InputError or Interrupted.
evaluation::Results score_predictions(const MetricsRequest& request);

}  // namespace kinfant::commands
