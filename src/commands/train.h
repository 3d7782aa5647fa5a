#pragma once

#include <filesystem>
#include <memory>

#include "kinfant/train.h"

namespace kinfant::commands {

struct TrainRequest {
  std::filesystem::path study;
  std::filesystem::path output;
  TrainOptions options;  // The command sets their `cache`.
};

/// Where the training keeps its tasks until it is done.
[[nodiscard]] std::filesystem::path tasks_folder(const TrainRequest& request);

/// Trains a model and writes its file, whole or not at all. It goes on from the tasks that it
/// finds. Throws as `train` does, and InputError if the output would replace a file that is no
/// model.
std::shared_ptr<const ScreeningModel> train_to_file(const TrainRequest& request,
                                                    const Progress& progress);

}  // namespace kinfant::commands
