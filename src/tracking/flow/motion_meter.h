#pragma once

#include <algorithm>
#include <deque>

#include "core/motion_signal.h"
#include "tracking/flow/body_window.h"

namespace kinfant {

/// The frame-difference signal of Adde et al. (2009), taken inside a `BodyWindow`.
///
/// Frames are compared 1/30 s apart whatever the video's rate, and after the camera's own movement
/// has been undone.
class MotionMeter {
 public:
  /// Missing until there is an earlier frame to compare with.
  [[nodiscard]] MotionSample measure(const WindowFrame& frame, double time_s);

  /// The share of the frames so far in which the camera moved.
  [[nodiscard]] double unsteady_share() const { return unsteady_frames_ / std::max(frames_, 1.0); }

 private:
  struct Earlier {
    double time_s;
    cv::Mat gray;
  };

  std::deque<Earlier> earlier_;  // The oldest first.
  double frames_ = 0;
  double unsteady_frames_ = 0;
};

}  // namespace kinfant
