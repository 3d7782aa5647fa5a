#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/tracker_identity.h"

namespace kinfant {

enum class RecordingStatus { kOk, kNotAssessable, kFailed };

/// "ok", "not_assessable" or "failed".
[[nodiscard]] std::string_view status_name(RecordingStatus status);

/// One row of a cohort sheet, and what became of it. Text that is not known is empty.
struct CohortRecording {
  std::string id;  // Unique in the cohort.
  /// An infant, a family or a site has one spelling in the whole cohort, so `==` compares them.
  std::string infant;
  std::string family;
  std::string site;
  std::optional<int> age_days;  // Post-term.
  RecordingStatus status = RecordingStatus::kFailed;
  std::string message;  // Why the status is not kOk.
  /// Holds what `analyze` writes. Empty for a failed recording, whose files would be out of date.
  std::filesystem::path folder;
  std::string input_sha256;
  TrackerIdentity tracker;
  bool simulated = false;
  bool tuned_on = false;            // Whether its video went into the network that tracked it.
  std::vector<std::string> values;  // One for each of the cohort's `columns`.
};

struct Cohort {
  std::vector<std::string> columns;  // The sheet's other columns. None holds dates.
  std::vector<CohortRecording> recordings;
};

/// One column of a cohort as classes to learn or to predict.
struct Target {
  std::string name;
  std::vector<std::string> classes;  // By value if all are numbers, else alphabetical.
  /// For each recording, in order, an index into `classes`; empty if it is unlabelled.
  std::vector<std::optional<int>> labels;
};

}  // namespace kinfant
