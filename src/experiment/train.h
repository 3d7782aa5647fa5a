#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/progress.h"
#include "evaluation/cross_validation.h"
#include "experiment/tasks/task_cache.h"
#include "formats/model_file.h"

namespace kinfant::experiment {

struct TrainRequest {
  std::filesystem::path study;
  std::filesystem::path output;
  std::string target;
  std::optional<std::string> positive;
  std::string method;
  std::vector<std::string> settings;          // Each "name=value".
  int folds = evaluation::kDefaultFoldCount;  // Of the cross-validation for the card; 0 for none.
  evaluation::CrossValidationOptions
      options;  // Its decision, seed and threads are the model's too.
};

struct TrainSummary {
  formats::ModelFile model;
  /// A sentence for each cause for which recordings were left out. They name recordings, which the
  /// card does not.
  std::vector<std::string> left_out;
  TaskCounts tasks;
};

/// Where the training keeps its work until it is done.
[[nodiscard]] std::filesystem::path tasks_folder(const TrainRequest& request);

/// Learns a model from all of a study's labelled, assessable recordings and writes its file, whole
/// or not at all. The card's figures are those that `evaluate` gives with the same options. It goes
/// on from the parts and checkpoints that it finds.
///
/// Throws InputError, also if the output would replace a file that is not a model.
TrainSummary train(const TrainRequest& request, const Progress& progress);

}  // namespace kinfant::experiment
