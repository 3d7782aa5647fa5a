#pragma once

#include <memory>
#include <vector>

#include "tracking/flow/body_window.h"
#include "tracking/pose.h"

namespace kinfant {

/// How a joint moved from one frame to the next, in the picture's pixels.
struct Step {
  Point shift;                 // Missing where the flow could not follow the joint.
  double variance = kMissing;  // Of the error that this step adds, along each axis.
};

/// What the joints' shifts share, which is the camera's. Missing if no joint was followed.
[[nodiscard]] Point common_shift(const PerJoint<Step>& steps);

/// Follows a patch around each joint by Lucas-Kanade optical flow, checked forwards and backwards.
///
/// Each patch is matched against the frame in which it was last cut, not against the previous one,
/// and is cut anew only once it has moved or changed. So a resting joint does not drift, and a
/// movement too slow to show between two frames is not lost.
class JointFlow {
 public:
  /// Moves on to a frame that comes `elapsed_s` after the last. A joint that fails is dropped.
  [[nodiscard]] PerJoint<Step> advance(const WindowFrame& frame, double elapsed_s);

  /// Follows the joint from this point of the current frame on.
  void place(int joint, Point in_picture);

  /// Missing unless the joint is being followed.
  [[nodiscard]] Point position(int joint) const { return patches_[joint].position; }

 private:
  using Pyramid = std::shared_ptr<const std::vector<cv::Mat>>;

  struct Patch {
    Point position;        // In the picture, now.
    Point velocity{0, 0};  // In the picture, per second.
    Pyramid source;        // The frame that it was cut from,
    Point origin;          // and where in that frame's window.
  };

  View view_;
  Pyramid current_;
  PerJoint<Patch> patches_;
};

}  // namespace kinfant
