#pragma once

#include <vector>

#include "methods/method.h"

// The 38 features of Chambers et al. (2020): 12 each of the wrists and the ankles, then 7 each of
// the elbows and the knees. Each is the mean of the two sides, the right one mirrored.

namespace kinfant::methods {

[[nodiscard]] std::vector<FeatureInfo> chambers_feature_infos();

/// Of a track from `to_body_track`. Missing samples enter no feature, and one that rests on none is
/// NaN.
[[nodiscard]] std::vector<double> chambers_features(const PoseTrack& body);

}  // namespace kinfant::methods
