#pragma once

#include <span>
#include <vector>

#include "cleaning/incident.h"
#include "kinfant/pose_track.h"

namespace kinfant::cleaning {

struct Stillness {
  double noise_rms = kMissing;  // What the movement was judged against, in trunk lengths.
  std::vector<Incident> left_out;
};

/// The `usable` time in which no living infant shows above the tracking noise: all of it if no
/// joint ever does, and otherwise each minute or more without movement.
[[nodiscard]] Stillness find_stillness(const PoseTrack& trusted, std::span<const Stretch> usable);

}  // namespace kinfant::cleaning
