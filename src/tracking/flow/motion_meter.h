#pragma once

#include <deque>

#include "kinfant/recording.h"
#include "tracking/flow/body_window.h"

namespace kinfant::tracking {

/// How far apart the frames are that are compared, as nearly as the video allows.
inline constexpr double kMotionAgeS = 1.0 / 30;

/// The frame-difference signal of Adde et al. (2009), taken inside a `BodyWindow`.
///
/// Frames are compared 1/30 s apart whatever the video's rate, and after the camera's own movement
/// and any change of light have been undone.
class MotionMeter {
 public:
  /// Missing until there is an earlier frame to compare with, and where the light leaps.
  [[nodiscard]] MotionSample measure(const WindowFrame& frame, double time_s);

  /// Takes a frame only for later ones to be compared with.
  void remember(const cv::Mat& gray, double time_s) { earlier_.push_back({time_s, gray}); }

  /// In how many of the frames so far the camera moved.
  [[nodiscard]] int unsteady_frames() const { return unsteady_frames_; }

 private:
  struct Earlier {
    double time_s;
    cv::Mat gray;
  };

  std::deque<Earlier> earlier_;  // The oldest first.
  int unsteady_frames_ = 0;
};

}  // namespace kinfant::tracking
