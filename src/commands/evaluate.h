#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kinfant/evaluate.h"

namespace kinfant::commands {

struct EvaluateRequest {
  std::filesystem::path study;
  std::optional<std::filesystem::path> test_study;
  std::filesystem::path output;  // A folder.
  EvaluateOptions options;       // The command sets their `test_study` and `cache`.
  bool export_features = false;
  bool keep_tasks = false;  // Whether `tasks_folder` stays when the evaluation is done.
};

/// Where the evaluation keeps its tasks until it is done.
[[nodiscard]] std::filesystem::path tasks_folder(const EvaluateRequest& request);

// These throw as `evaluate` does, and InputError if an output would replace a file of the user's.

/// Evaluates, and writes evaluation.json, predictions.csv, folds.csv, report.html and any features:
/// all or none. It does only the tasks that it does not find done.
Evaluation evaluate_to_folder(const EvaluateRequest& request, const Progress& progress);

/// As in experiment/tasks/evaluation_tasks.h.
[[nodiscard]] std::vector<std::string> list_tasks(const EvaluateRequest& request);
void do_task(const EvaluateRequest& request, const std::string& name, const Progress& progress);

}  // namespace kinfant::commands
