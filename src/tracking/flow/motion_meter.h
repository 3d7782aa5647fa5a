#pragma once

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

 private:
  struct Earlier {
    double time_s;
    cv::Mat gray;
  };

  std::deque<Earlier> earlier_;  // The oldest first.
};

}  // namespace kinfant
