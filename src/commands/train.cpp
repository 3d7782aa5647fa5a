#include "commands/train.h"

#include "core/error.h"
#include "experiment/tasks/task_notes.h"
#include "formats/model_file.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

void require_model_or_absent(const fs::path& output) {
  if (!output.has_filename() || fs::is_directory(output)) {
    throw input_error("-o is '{}', and must name a file, such as screening.model.",
                      output.string());
  }
  if (fs::exists(output) &&
      !(fs::is_regular_file(output) && (fs::is_empty(output) || formats::is_model_file(output)))) {
    throw input_error("{}: is not a model, and would be lost. Choose another name with `output`.",
                      output.string());
  }
}

}  // namespace

fs::path tasks_folder(const TrainRequest& request) {
  return fmt::format("{}.{}", request.output.string(), experiment::kTasksFolderSuffix);
}

std::shared_ptr<const ScreeningModel> train_to_file(const TrainRequest& request,
                                                    const Progress& progress) {
  require_model_or_absent(request.output);
  TrainOptions options = request.options;
  options.cache = tasks_folder(request);
  std::shared_ptr<const ScreeningModel> model =
      train(Study(request.study), options, {.progress = progress});

  // By way of the cache, so that what a kill leaves half written goes with it.
  const fs::path finished = options.cache / "finished.model";
  write_model(*model, finished);
  std::error_code error;
  fs::rename(finished, request.output, error);
  if (error) {
    throw input_error("{}: cannot be written: {}. Check the permissions.", request.output.string(),
                      error.message());
  }
  experiment::remove_tasks(options.cache, {request.study});
  return model;
}

}  // namespace kinfant::commands
