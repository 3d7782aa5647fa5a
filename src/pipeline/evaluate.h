#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "evaluation/evaluation.h"

namespace kinfant {

// Values of `EvaluateRequest::folds`.
inline constexpr std::string_view kLeaveOneOut = "leave-one-out";
inline constexpr std::string_view kLeaveOneSiteOut = "site";

inline constexpr int kMaxPermutations = 100'000;

struct EvaluateRequest {
  std::filesystem::path study;
  std::filesystem::path output;  // A folder.
  std::string target;
  std::optional<std::string> positive;
  std::vector<std::string> methods;
  std::vector<std::string> settings;  // As `choose_methods` takes them.

  /// A number, kLeaveOneOut, kLeaveOneSiteOut, or the path of a file of folds.
  std::string folds = std::to_string(kDefaultFoldCount);
  /// A second study to test on, in place of folds.
  std::optional<std::filesystem::path> test_study;
  bool distinct_infants = false;  // Whether one name in both studies means two children.
  CrossValidationOptions validation;

  bool controls = true;
  int permutations = 0;
  bool window_folds = false;
  std::vector<std::string> predictors;  // As `read_column_predictor` takes them.
  std::vector<std::string> by;          // Columns to compare scores by.
  bool export_features = false;
};

/// Tests methods and controls on held-out infants, and writes evaluation.json, predictions.csv,
/// folds.csv, report.html and any features: all or none. Throws InputError or Interrupted.
Evaluation evaluate(const EvaluateRequest& request, const Progress& progress);

}  // namespace kinfant
