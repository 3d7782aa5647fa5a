#pragma once

#include <span>
#include <vector>

#include "tracking/flow/joint_flow.h"

namespace kinfant {

/// What was seen of one joint in one frame.
struct JointSample {
  double time_s = 0;
  double trunk_px = 0;
  Keypoint anchor;  // From the network: right on average, but noisy. Usually missing.
  Step step;        // From the flow: precise, but it drifts.
};

/// The path that best fits both the anchors and the steps, by robust least squares.
///
/// Anchors that the rest contradict are rejected. The joint is present only in frames that
/// unbroken flow ties to an accepted anchor close by, so nothing is interpolated; its confidence
/// there is that of the neighbouring anchors.
[[nodiscard]] std::vector<Keypoint> fuse_joint(std::span<const JointSample> samples);

}  // namespace kinfant
