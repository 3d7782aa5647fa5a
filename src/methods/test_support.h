#pragma once

#include <array>
#include <string>
#include <vector>

#include "methods/extract.h"

// Set-up that the tests of the methods share.

namespace kinfant::methods {

/// As the program makes it from `method` and `settings`, for pose files of this skeleton.
[[nodiscard]] inline ReadyMethod ready_method(const std::string& name,
                                              const std::vector<std::string>& settings = {},
                                              const Skeleton& skeleton = Skeleton::coco17()) {
  return make_method(choose_methods({name}, settings).front(), offered_by(skeleton, false));
}

/// The features of a track that is trusted and usable throughout.
[[nodiscard]] inline Features whole_features(const ReadyMethod& ready, const PoseTrack& track,
                                             std::span<const MotionSample> motion = {}) {
  const std::array usable = {Stretch{0, track.duration_s()}};
  return extract_features(ready, {track, track, usable, motion});
}

}  // namespace kinfant::methods
