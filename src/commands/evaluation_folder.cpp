#include "commands/evaluation_folder.h"

#include <algorithm>

#include "core/error.h"
#include "core/file_names.h"
#include "evaluation/controls.h"
#include "experiment/io/evaluation_file.h"
#include "experiment/io/folds_file.h"
#include "experiment/io/predictions_file.h"
#include "experiment/tasks/task_notes.h"
#include "system/input_file.h"
#include "system/staged_files.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kFeaturesFolderName = "features";

/// Whether the file starts as ours of that name do. A user's own table may lie beside our
/// evaluation.json, as it does after `metrics` has scored it there.
bool starts_like_ours(const fs::path& path) {
  if (!fs::is_regular_file(path) || fs::is_empty(path)) {
    return false;
  }
  const std::string start = system::read_start(path);
  const auto holds = [&start](const char* text) { return start.find(text) != std::string::npos; };
  const std::string name = path.filename().string();
  if (name == experiment::kEvaluationFileName) {
    return start.starts_with("{\n  \"format\": ") && holds("\n  \"verdict\": {");
  }
  if (name == experiment::kPredictionsFileName) {
    return start.starts_with("method,infant,recording,fold,label,score,predicted,") &&
           holds(",site,age_days,source");
  }
  if (name == experiment::kFoldsFileName) {
    return start.starts_with("infant,fold,label,group,held_out_site");
  }
  // Every report starts alike, so only the evaluation.json beside it tells whose it is.
  return name == kReportFileName || start.starts_with("infant,recording,label,start_s,end_s,");
}

}  // namespace

fs::path features_path(const fs::path& folder, std::string_view method) {
  std::string name(method);
  std::ranges::replace(name, ':', '-');
  return folder / kFeaturesFolderName / (name + ".csv");
}

std::vector<fs::path> exported_features(const fs::path& folder) {
  std::vector<fs::path> paths = {features_path(folder, evaluation::kSiteControl.name)};
  for (const methods::MethodInfo& info : methods::method_table()) {
    paths.push_back(features_path(folder, info.name));
  }
  for (const methods::MethodChoice& control : evaluation::control_choices()) {
    paths.push_back(features_path(folder, control.info->name));
  }
  std::erase_if(paths, [](const fs::path& path) { return !starts_like_ours(path); });
  return paths;
}

std::vector<fs::path> partial_outputs(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::path& holder : {folder, folder / kFeaturesFolderName}) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(holder, absent)) {
      const fs::path type = entry.path().extension();
      if (entry.path().filename().string().starts_with(system::kPartialFilePrefix) &&
          (type == ".csv" || type == ".json" || type == ".html")) {
        paths.push_back(entry.path());
      }
    }
  }
  return paths;
}

void remove_outdated(const std::vector<fs::path>& files) {
  for (const fs::path& path : files) {
    if (std::error_code error; !fs::remove(path, error) && error) {
      throw input_error("{}: is out of date, and cannot be removed: {}. Remove it by hand.",
                        path.string(), error.message());
    }
  }
}

void require_own_files(const fs::path& folder, const std::vector<fs::path>& files) {
  const bool is_evaluation = starts_like_ours(folder / experiment::kEvaluationFileName);
  const bool is_unfinished =
      fs::exists(folder / experiment::kTasksFolderSuffix) || !partial_outputs(folder).empty();
  for (const fs::path& path : files) {
    // The tables are renamed before evaluation.json, and the report after it.
    const bool is_expected = is_evaluation || (is_unfinished && path.filename() != kReportFileName);
    if (fs::exists(path) && !(is_expected && starts_like_ours(path))) {
      throw input_error(
          "{}: is not part of an earlier evaluation, and would be lost. Move it, or choose another "
          "folder with `output`.",
          path.string());
    }
  }
}

}  // namespace kinfant::commands
