#pragma once

#include <span>
#include <vector>

#include "kinfant/pose_track.h"
#include "numeric/runs.h"

// The Pose-LBP features of one window: the paper's sections 2.2 to 2.6.

namespace kinfant::methods {

inline constexpr int kLbpCodeCount = 16;

/// The joints of COCO's 17 that are at hand, and for each its neighbours among them, in order.
struct LbpGraph {
  std::vector<Joint> joints;
  std::vector<std::vector<int>> neighbours;  // Indices into `joints`.
};

[[nodiscard]] LbpGraph lbp_graph(std::span<const Joint> at_hand);

/// Each joint's histogram of codes, then each joint's motion ratio: 289 values for 17 joints.
///
/// Every frame is first centred on the shoulders and scaled by their width. A missing joint, and
/// every joint of a frame that lacks a shoulder, lies at the centre. It needs two frames.
[[nodiscard]] std::vector<double> pose_lbp_features(const PoseTrack& track, numeric::Run frames,
                                                    const LbpGraph& graph);

}  // namespace kinfant::methods
