#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "kinfant/pose_track.h"

namespace kinfant::evaluation {

/// The levels of the robustness test, as shares of each joint's own standard deviation. FAIGCN's
/// paper has four from 15% to 120%.
inline constexpr std::array kNoiseLevels = {0.15, 0.3, 0.6, 1.2};

/// `raw` with white Gaussian noise on both coordinates of each joint. Its standard deviation is
/// `level` times that of the joint in `trusted`, pooled over x and y so that the camera's turn has
/// no say. Confidences stay, and so does a joint that is never trusted.
///
/// `seed` and the recording's name decide the draws, which every level only scales.
[[nodiscard]] PoseTrack with_joint_noise(PoseTrack raw, const PoseTrack& trusted, double level,
                                         std::uint64_t seed, std::string_view recording);

}  // namespace kinfant::evaluation
