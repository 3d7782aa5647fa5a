#pragma once

#include <cstdint>
#include <vector>

#include "kinfant/pose_track.h"
#include "numeric/matrix.h"

namespace kinfant::evaluation {

inline constexpr int kTraceChannelsPerLimb = 4;  // x and y of its two moving joints.
inline constexpr int kTraceChannels = kTraceChannelsPerLimb * kLimbs.size();

/// The course of an infant's movement, without what a copy of the recording may change: the frame
/// rate, and the picture's turn, shift and scale.
struct MovementTrace {
  double start_s = 0;
  double step_s = 0;
  /// A row for each step. For each of `kLimbs`, the velocities of its joints against the trunk, in
  /// the infant's own axes. They are divided by the limb's speed around that time, so that no kick
  /// or tracking error outweighs the rest. 0 where a joint is missing.
  numeric::Matrix<std::int8_t> velocities;
  /// The rows at which the whole body's speed peaks, which a copy has at the same moments.
  std::vector<int> peaks;
};

/// One trace with a step of 0.1 s. At a rate other than 30 frames a second, also one with a step of
/// three frames, which matches a copy of the frames that claims another rate.
[[nodiscard]] std::vector<MovementTrace> movement_traces(const PoseTrack& raw);

/// As in a mirror.
[[nodiscard]] MovementTrace mirrored_trace(MovementTrace trace);

}  // namespace kinfant::evaluation
