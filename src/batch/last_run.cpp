#include "batch/last_run.h"

#include "core/error.h"
#include "study/study_file.h"
#include "system/sha256.h"

namespace kinfant::batch {

namespace fs = std::filesystem;

namespace {

/// A damaged file must not stop the run that writes it anew.
cohort::ColumnChoice saved_choice(const fs::path& study) {
  try {
    return study::read_saved_batch(study).value_or(study::SavedBatch()).sheet_options.shown;
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

BatchRequest with_remembered_columns(BatchRequest request) {
  const cohort::ColumnChoice saved = saved_choice(request.study);
  cohort::ColumnChoice& choice = request.sheet_options.shown;
  choice.kept_before = saved.kept_before;
  choice.inherited = saved.inherited.value_or(std::vector<std::string>());
  if (!saved.inherited && fs::exists(request.study / kStudyFileName)) {
    choice.inherited = study::read_study_file(request.study).cohort.columns;
  }
  return request;
}

OptionsForRow options_of(const study::SavedBatch& saved, const StudyRun& run) {
  for (const auto& [path, hash] : saved.model_sha256s) {
    if (!fs::is_regular_file(path) || system::sha256_of_file(path) != hash) {
      throw input_error(
          "{}: the study is scored with this model, which has moved or changed. Put it back, or "
          "run batch with the sheet again.",
          path);
    }
  }
  return run.parse_options(saved.settings);
}

}  // namespace kinfant::batch
