#pragma once

#include <optional>

#include "tracking/scene/tracklet.h"

// A network tells front from back, and a body from bedding, largely by the face. Where that is
// blurred or masked, a crude drawing of one makes it far surer of the limbs.

namespace kinfant::tracking {

class PoseNetwork;

/// A copy of the picture with a face above the shoulders. The pose is in its pixels.
[[nodiscard]] cv::Mat with_stand_in_face(const cv::Mat& rgb, const Pose& pose);

/// The body's observations, with the limbs as the network sees them in its kept looks once a face
/// is drawn on those. Nothing if that makes it no surer, as where the real face shows.
[[nodiscard]] std::optional<Observations> seen_with_face(const PoseNetwork& network,
                                                         const Tracklet& body,
                                                         const Solution& solution, int threads);

}  // namespace kinfant::tracking
