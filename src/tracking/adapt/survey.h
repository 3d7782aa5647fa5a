#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tracking/scene/tracklet.h"

namespace kinfant::tracking {

/// How a network did on a stretch of a video.
struct Survey {
  double infant_s = 0;  // For how long an infant was followed.
  /// What to adapt it on: empty unless the infant moves and the network is often unsure of its
  /// limbs. So a doll, an adult or an empty cot is never learned from.
  std::vector<Tracklet> infant;
};

/// The network is unsure of a joint that scores under `sure_score`.
[[nodiscard]] Survey survey_of(std::span<const Tracklet> bodies, std::optional<Point> subject,
                               double sure_score);

}  // namespace kinfant::tracking
