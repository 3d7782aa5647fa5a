#pragma once

#include <deque>
#include <memory>

#include "tracking/flow/joint_flow.h"
#include "tracking/pose.h"

namespace kinfant {

/// All that was seen of one body in one frame, in the picture's pixels. Every frame of a long video
/// has one, so it is stored compactly.
class Observation {
 public:
  Observation(double frame_time_s, double frame_trunk_px)
      : time_s(frame_time_s), trunk_px(frame_trunk_px) {}

  /// From the previous frame to this one.
  [[nodiscard]] Step step(int joint) const {
    return {{steps_[joint].x, steps_[joint].y}, steps_[joint].variance};
  }
  void set_step(int joint, Step step) {
    steps_[joint] = {static_cast<float>(step.shift.x), static_cast<float>(step.shift.y),
                     static_cast<float>(step.variance)};
  }

  /// The network's confident joints; all missing except on a keyframe.
  [[nodiscard]] const Pose& anchors() const { return anchors_ ? *anchors_ : kNoAnchors; }
  void set_anchors(const Pose& anchors) { anchors_ = std::make_unique<Pose>(anchors); }

  double time_s;
  double trunk_px;  // The body's scale, smoothed.

 private:
  struct SmallStep {
    float x = kMissing;
    float y = kMissing;
    float variance = kMissing;
  };
  static constexpr Pose kNoAnchors{};

  PerJoint<SmallStep> steps_;
  std::unique_ptr<const Pose> anchors_;
};

/// One for each of a run of consecutive frames.
using Observations = std::deque<Observation>;

}  // namespace kinfant
