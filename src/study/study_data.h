#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/study.h"
#include "study/duplicates.h"
#include "study/stored_recording.h"
#include "study/study_lock.h"

namespace kinfant::study {

/// What lies behind a `Study`, in a folder or in memory. Any thread may call the methods, which
/// throw InputError for a file that is missing or damaged.
class Data {
 public:
  virtual ~Data() = default;

  /// Keeps a folder still for a run that learns or judges the column `target`. Throws InputError if
  /// it has changed since it was opened, and as `read_current_study` does.
  [[nodiscard]] virtual std::optional<StudyReadLock> hold(std::string_view target) const = 0;

  [[nodiscard]] virtual Recording recording(int row) const = 0;
  [[nodiscard]] virtual FileSelection selection(int row) const = 0;

  // For an assessable recording, as in stored_recording.h.
  [[nodiscard]] virtual PoseTrack poses(int row) const = 0;
  [[nodiscard]] virtual StoredRecording assessed(int row) const = 0;
  [[nodiscard]] virtual std::string stamp(int row) const = 0;
  [[nodiscard]] virtual methods::Inputs inputs(int row, const Skeleton& skeleton) const = 0;
  [[nodiscard]] virtual std::string poses_sha256(int row) const = 0;
  [[nodiscard]] virtual double tracking_noise(int row) const = 0;

  std::string name;
  std::filesystem::path folder;  // Empty for a study in memory.
  Cohort cohort;
  std::vector<StudyRow> rows;  // The same, as the user sees them.
};

}  // namespace kinfant::study
