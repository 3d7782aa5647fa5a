#pragma once

#include <span>
#include <vector>

#include "tracking/observations.h"
#include "tracking/pose.h"
#include "video/picture.h"

namespace kinfant::tracking {

/// What an estimator saw in one crop.
struct Look {
  std::vector<Peak> peaks;  // At least the highest of each joint that it gives.
  video::View view;         // Of `rgb`.
  cv::Mat rgb;              // What a network was shown. Empty for other estimators.
};

/// What a network was shown of one frame.
struct KeptLook {
  double time_s = 0;
  video::View view;
  cv::Mat rgb;
};

/// The highest peak of each joint.
[[nodiscard]] Pose best_pose(std::span<const Peak> peaks);

/// One peak for each joint that is present.
[[nodiscard]] std::vector<Peak> peaks_of(const Pose& pose);

}  // namespace kinfant::tracking
