#pragma once

#include <vector>

#include "core/image_poses.h"

namespace kinfant {

/// A joint counts as found within this many trunk lengths of its label.
inline constexpr double kPckThreshold = 0.2;

/// Over the labelled shoulders, elbows, wrists, hips, knees and ankles. NaN where there are none.
struct Accuracy {
  int poses = 0;
  int poses_skipped = 0;  // Those whose labels give no trunk length.
  int joints = 0;
  double pck = kMissing;  // A joint without a prediction is a miss.
  /// In trunk lengths. Such a joint counts as infinitely far, so this can be infinite.
  double median_error = kMissing;
  double confident_share = kMissing;  // Of the joints, those that tracking a video would use,
  double confident_pck = kMissing;    // and the PCK among them.
  std::vector<double> pck_by_joint;   // In the order of `kLimbJoints`.
};

/// The two hold the same images in the same order. Joints are matched by name.
[[nodiscard]] Accuracy accuracy_of(const ImagePoses& predictions, const ImagePoses& labels);

}  // namespace kinfant
