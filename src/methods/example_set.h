#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tracker_identity.h"
#include "methods/method_table.h"

namespace kinfant {
class Study;
}

namespace kinfant::methods {

/// A labelled, assessable recording of a study.
struct LabelledRecording {
  std::string recording;
  std::string infant;
  std::string site;  // Empty if not given.
  std::optional<int> age_days;
  int row = 0;    // Its place in `study`.
  int label = 0;  // Into `ExampleSet::classes`; one for each infant.
  int infant_index = 0;
  int group = 0;                   // Shared by an infant's recordings, and by a family's.
  std::vector<Features> features;  // For each of `ExampleSet::methods`. Some may have no rows.
  const Study* study = nullptr;
  std::string stamp;  // Changes with whatever a method sees of it.
};

/// A recording of the study that no method gets to see.
struct LeftOutRecording {
  enum class Reason { kUnlabelled, kFailed, kNotAssessable };

  std::string recording;
  std::string infant;
  Reason reason = Reason::kUnlabelled;
  std::optional<int> label;
};

/// A study as methods learn from it. Each recording's features are here once, for all fits.
struct ExampleSet {
  std::string target;                // The column that is to be predicted.
  std::vector<std::string> classes;  // Of two, the second is the positive one.
  std::vector<ReadyMethod> methods;
  std::vector<LabelledRecording> recordings;
  std::vector<LeftOutRecording> left_out;
  TrackerIdentity tracker;  // Of all the recordings.
  bool simulated = false;
};

/// The recording as an example for `ExampleSet::methods[method]`. It points into `recording`.
[[nodiscard]] inline Example example_of(const LabelledRecording& recording, int method) {
  return {.features = &recording.features[method],
          .label = recording.label,
          .infant = recording.infant_index,
          .group = recording.group};
}

}  // namespace kinfant::methods
