#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "kinfant/point.h"

// Lengths are in pixels of a `BodyWindow`.

namespace kinfant::tracking {

/// One frame of a window, as the flow needs it.
struct FlowImage {
  std::vector<cv::Mat> pyramid;
  double time_s = 0;
};

[[nodiscard]] FlowImage flow_image(const cv::Mat& gray, double time_s);

struct PatchStart {
  Point position;
  bool on_limb = false;  // A limb takes a smaller patch, or the bedding would dominate it.
  Point likely_end;      // Where it may be in the last image. May be missing.
};

struct PatchStep {
  Point from;
  Point to;
  double variance = 0;  // Of the error that matching adds to the path, along each axis.
};

/// Follows a patch from the first image through the others by Lucas-Kanade flow, until it is lost.
/// The images may go backwards in time.
///
/// It is matched against the image that it was cut from, not against the previous one, and is cut
/// anew only once it has moved or changed. So a resting joint does not drift, and a movement too
/// slow to show between two frames is not lost.
[[nodiscard]] std::vector<PatchStep> follow_patch(std::span<const FlowImage> images,
                                                  const PatchStart& start);

}  // namespace kinfant::tracking
