#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/model_card.h"
#include "core/progress.h"
#include "evaluation/cross_validation.h"

namespace kinfant {

struct TrainRequest {
  std::filesystem::path study;
  std::filesystem::path output;
  std::string target;
  std::optional<std::string> positive;
  std::string method;
  std::vector<std::string> settings;  // Each "name=value".
  int folds = kDefaultFoldCount;      // Of the cross-validation for the card; 0 for none.
  CrossValidationOptions options;     // Its decision, seed and threads are the model's too.
};

struct TrainSummary {
  ModelCard card;
  /// A sentence for each cause for which recordings were left out. They name recordings, which the
  /// card does not.
  std::vector<std::string> left_out;
};

/// Learns a model from all of a study's labelled, assessable recordings and writes its file, whole
/// or not at all. The card's figures are those that `evaluate` gives with the same options.
///
/// Throws InputError, also if the output would replace a file that is not a model.
TrainSummary train(const TrainRequest& request, const Progress& progress);

}  // namespace kinfant
