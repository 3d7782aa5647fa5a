#pragma once

#include <optional>
#include <vector>

#include "kinfant/assessment.h"
#include "kinfant/finding.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

// A little under 10 and 20 frames a second. From 20 on, the whole band of movement is measured.
inline constexpr double kMinRateHz = 9.5;
inline constexpr double kGoodRateHz = 19.5;

/// Of the finding that a video's empty rows are repeats, and no failure of its tracker.
inline constexpr std::string_view kRepeatedFramesCode = "repeated_frames";

struct AssessOptions {
  double min_usable_s = 15;
  /// What earlier stages found, such as damage to the file. They are passed on, and their
  /// stretches are left out without a second finding.
  std::vector<Finding> earlier_findings;
  /// Width and height in pixels. It changes only what findings say of the cause of missing joints.
  std::optional<Point> picture_size;
};

/// Decides which of a tracker's poses can be trusted. The skeleton needs the twelve limb joints,
/// or the six body parts.
[[nodiscard]] Assessment assess_track(const PoseTrack& raw, const AssessOptions& options);

}  // namespace kinfant::cleaning
