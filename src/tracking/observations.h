#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "kinfant/joint.h"
#include "kinfant/point.h"

// What one pass over a video keeps of a body, in the picture's pixels. It is all that the solver
// needs. Every frame of a long video has an `Observation`, so numbers are stored as floats.

namespace kinfant::tracking {

struct SmallPoint {
  float x = 0;
  float y = 0;

  [[nodiscard]] static SmallPoint of(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
  }
  [[nodiscard]] Point point() const { return {x, y}; }
};

/// One mode of the network's distribution for a joint.
struct Peak {
  Joint joint{};
  SmallPoint position;
  float score = 0;     // On the common scale of `ScoreCalibration`.
  float width_px = 0;  // Its standard deviation, or 0 if that is not known.
};

/// How a patch of the picture moved from the previous frame to this one.
struct FlowSample {
  SmallPoint position;  // Halfway through the step.
  SmallPoint shift;
  float variance = 0;  // Of the error that matching adds to a path, along each axis.
};

struct Observation {
  double time_s = 0;
  double trunk_px = 0;    // The body's scale, smoothed.
  bool keyframe = false;  // Whether the network saw this frame.
  std::vector<Peak> peaks;
  std::vector<FlowSample> flow;  // Around every peak of the keyframes before and after.
  SmallPoint body_shift;         // What the trunk's samples share, which is mostly the camera's.
};

struct Observations {
  Point picture_size;
  std::deque<Observation> frames;  // Consecutive.
};

/// The first frame at or after a time, or the count of them if there is none.
[[nodiscard]] inline int frame_at(const Observations& observations, double time_s) {
  const std::deque<Observation>& frames = observations.frames;
  return static_cast<int>(std::ranges::lower_bound(frames, time_s, {}, &Observation::time_s) -
                          frames.begin());
}

}  // namespace kinfant::tracking
