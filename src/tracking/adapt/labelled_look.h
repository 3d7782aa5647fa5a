#pragma once

#include <span>
#include <vector>

#include "tracking/network/tuning_card.h"
#include "tracking/scene/tracklet.h"

namespace kinfant::tracking {

class PoseNetwork;

struct JointLabel {
  Point position;     // The best guess at it, even where it has no weight.
  double weight = 0;  // 0 where it is not known whether the joint shows, or where.
  double error_px = 0;
  bool hidden = false;
  LabelOrigin origin = LabelOrigin::kModel;
};

/// A picture that a network can learn from, with labels in its own pixels.
struct LabelledLook {
  double time_s = 0;
  video::View view;  // Of the frame, until the picture is varied.
  cv::Mat rgb;
  PerJoint<JointLabel> joints;
  double trunk_px = 0;
  double difficulty = 0;   // From 0 to 1: how far the network's scores fell short.
  bool wide = false;       // Whether it is a first look of a search, and no crop around the body.
  bool by_person = false;  // Whether a person labelled or corrected any of it.
};

/// Labels the looks with the solved track. The solver knows more than the network did in any one
/// frame: the frames around it, other crops, the flow and the skeleton. Where it helps, `network`
/// looks again with a face drawn on.
[[nodiscard]] std::vector<LabelledLook> label_looks(std::span<const Tracklet> infant,
                                                    const PoseNetwork& network, int threads);

}  // namespace kinfant::tracking
