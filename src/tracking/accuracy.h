#pragma once

#include <optional>

#include "core/image_poses.h"
#include "core/tracker_accuracy.h"

namespace kinfant::tracking {

/// What turns pixels into millimetres. At most one is given.
struct MetricScale {
  std::optional<double> mm_per_px;
  std::optional<double> trunk_mm;
};

/// The two hold the same frames in the same order. Joints are matched by name, and each frame's
/// errors are measured in its own true trunk length.
[[nodiscard]] Accuracy accuracy_of(const PoseTrack& found, const PoseTrack& truth,
                                   const MetricScale& scale = {});

/// Likewise for the same images in the same order.
[[nodiscard]] Accuracy accuracy_of(const ImagePoses& predictions, const ImagePoses& labels,
                                   const MetricScale& scale = {});

}  // namespace kinfant::tracking
