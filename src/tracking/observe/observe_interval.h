#pragma once

#include <vector>

#include "kinfant/recording.h"
#include "tracking/estimator.h"
#include "video/video_reader.h"

namespace kinfant::tracking {

/// The frames from one regular keyframe to the next, both included.
struct Interval {
  std::vector<video::VideoFrame>
      earlier;  // Those before them that the frame differences reach back to.
  std::vector<video::VideoFrame> frames;  // At least two.
  std::vector<Peak> first_peaks;
  Look last_look;
  Crop crop;               // Around the body, with its scale.
  Crop window;             // Of the flow and the frame differences; see `window_around`.
  int variant = 0;         // Of the crop, for the first keyframe between.
  bool hard = false;       // See `Estimator::variant`.
  bool closely = false;    // Whether it gets more keyframes than usual.
  bool per_frame = false;  // Whether the network sees every frame, always in the same crop.
};

/// Of each frame of an interval but the first.
struct ObservedInterval {
  std::vector<Observation> observations;
  std::vector<MotionSample> motion;
  std::vector<KeptLook> looks;  // What the network was shown.
  int unsteady_frames = 0;      // Those in which the camera moved.
  int drifting_frames = 0;      // See `viewpoint_drifts`.
};

/// Shows the network more of the frames the further a limb moves in them, and follows every peak
/// of each keyframe to the keyframes on either side. It depends on no other interval.
[[nodiscard]] ObservedInterval observe_interval(const Interval& interval,
                                                const Estimator& estimator);

}  // namespace kinfant::tracking
