#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "batch/batch.h"
#include "batch/plan.h"

namespace kinfant::batch {

/// Gives jobs their options and keys. Rows' options, and the weights that videos need, are each
/// worked out once.
class Configurer {
 public:
  Configurer(OptionsForRow options_for, Downloads downloads, Progress progress);

  /// Why the pose network cannot be had, if any job wanted it.
  [[nodiscard]] const std::string& weights_problem() const { return weights_problem_; }

  /// The job with its options and keys, or with the problems that fail it.
  [[nodiscard]] BatchJob configure(BatchJob job, const std::string& file_column);

  /// The same for a job that keeps the poses behind a result, whatever has become of their input.
  [[nodiscard]] BatchJob configure_for_poses(BatchJob job, const analysis::StoredResult& result,
                                             const std::string& tracking_key);

  /// Whether the job's options and weights are those that made a folder's poses, whatever the
  /// tracker's revision.
  [[nodiscard]] bool asks_for_poses_of(const BatchJob& job, const study::RecordingFolder& folder,
                                       const analysis::StoredResult& result);

 private:
  /// Nothing if they are not valid.
  [[nodiscard]] std::optional<RecordingOptions> options_of(const BatchJob& job);
  [[nodiscard]] std::string complaint_about(const std::vector<cohort::RowOption>& own) const;
  [[nodiscard]] BatchJob with_option_problems(BatchJob job) const;
  [[nodiscard]] const std::string& weights(const analysis::AnalyzeFileOptions& options);

  OptionsForRow options_for_;
  Downloads downloads_;
  Progress progress_;
  std::map<std::vector<std::string>, std::optional<RecordingOptions>> known_options_;
  std::string weights_;
  std::string weights_problem_;
};

/// The options of the study's last run with a sheet. Throws InputError if a model is gone or has
/// changed, as one column would mix two models' scores.
[[nodiscard]] OptionsForRow options_of(const study::SavedBatch& saved, const StudyRun& run);

}  // namespace kinfant::batch
