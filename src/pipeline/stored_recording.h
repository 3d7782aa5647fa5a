#pragma once

#include <string>
#include <vector>

#include "core/cohort.h"
#include "methods/method.h"

// Reading back what `analyze` wrote for an assessable recording of a study. All these throw
// InputError if a file is missing or damaged.

namespace kinfant {

struct StoredRecording {
  PoseTrack raw;
  PoseTrack trusted;
  std::vector<Stretch> usable;
  MotionSignal motion;
};

/// Trusts what the analysis trusted, and no stretch that its report left out.
[[nodiscard]] StoredRecording read_stored_recording(const CohortRecording& recording);

[[nodiscard]] Inputs stored_inputs(const CohortRecording& recording);

/// Of its poses.csv. Copies of a recording share it, however their files were saved.
[[nodiscard]] std::string stored_poses_sha256(const CohortRecording& recording);

}  // namespace kinfant
