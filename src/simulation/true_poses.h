#pragma once

#include <cstdint>

#include "simulation/camera.h"
#include "simulation/infant.h"

namespace kinfant::simulation {

/// Every `Joint`, hidden or not, where `draw_infant` puts it, with confidence 1. The first frame
/// is at time 0, and the source is `kSimulatedSource`.
[[nodiscard]] PoseTrack true_poses(const Infant& infant, const Camera& camera, int frame_count,
                                   double rate_hz);

/// Adds independent Gaussian noise to each coordinate, as a frame-by-frame tracker would.
[[nodiscard]] PoseTrack add_tracker_noise(PoseTrack track, double deviation_px, std::uint64_t seed);

}  // namespace kinfant::simulation
