#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "evaluation/evaluation.h"
#include "experiment/tasks/fit_tasks.h"

namespace kinfant::experiment {

// Values of `EvaluateRequest::folds`.
inline constexpr std::string_view kLeaveOneOut = "leave-one-out";
inline constexpr std::string_view kLeaveOneSiteOut = "site";

inline constexpr int kMaxPermutations = 100'000;

/// Each is assessed and extracted again at four levels of noise. This many bound that cost in a
/// study of any size, and give intervals of at most 16 points either way.
inline constexpr int kDefaultNoiseInfants = 40;

struct EvaluateRequest {
  std::filesystem::path study;
  std::filesystem::path output;  // A folder.
  std::string target;
  std::optional<std::string> positive;
  std::vector<std::string> methods;
  std::vector<std::string> settings;  // As `choose_methods` takes them.

  /// A number, kLeaveOneOut, kLeaveOneSiteOut, or the path of a file of folds.
  std::string folds = std::to_string(evaluation::kDefaultFoldCount);
  std::string folds_encoding;  // Of that file, as `decode_text` takes it.
  /// A second study to test on, in place of folds.
  std::optional<std::filesystem::path> test_study;
  bool distinct_infants = false;  // Whether one name in both studies means two children.
  evaluation::CrossValidationOptions validation;

  bool controls = true;
  int permutations = 0;
  bool window_folds = false;
  std::vector<std::string> predictors;  // As `read_column_predictor` takes them.
  std::vector<std::string> by;          // Columns to compare scores by.
  bool export_features = false;
  FoldExtraOptions extras{.map = true, .noise_infants = kDefaultNoiseInfants};
  bool keep_tasks = false;  // Whether `tasks_folder` stays when the evaluation is done.
};

/// Where the evaluation keeps its work until it is done.
[[nodiscard]] std::filesystem::path tasks_folder(const EvaluateRequest& request);

struct EvaluateSummary {
  evaluation::Evaluation evaluation;
  TaskCounts tasks;
};

/// Tests methods and controls on held-out infants, and writes evaluation.json, predictions.csv,
/// folds.csv, report.html and any features: all or none. It does only the parts that it does not
/// find done. Throws InputError or Interrupted.
EvaluateSummary evaluate(const EvaluateRequest& request, const Progress& progress);

}  // namespace kinfant::experiment
