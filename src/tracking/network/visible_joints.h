#pragma once

#include <opencv2/core/types.hpp>

#include "tracking/pose.h"

namespace kinfant {

/// The pose with only the joints that the network has really seen.
///
/// It never says that a joint lies beyond the picture: it folds the limb up against the edge, with
/// middling scores. So near the edge a joint needs a high score, and so does the rest of its limb.
/// So does a joint that lies on its twin of the other side.
[[nodiscard]] Pose visible_joints(Pose pose, cv::Size picture, double trunk_px);

}  // namespace kinfant
