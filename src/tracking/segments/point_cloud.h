#pragma once

#include <vector>

#include "core/body_segments.h"
#include "tracking/segments/dense_flow.h"

namespace kinfant::tracking {

/// How a body part fared between two frames.
struct SegmentStep {
  Point shift;            // In the picture's pixels; missing if too few of its points lived.
  bool replaced = false;  // Something else is in its place: it was covered, or the video was cut.
};

/// The trajectories on one body part. Where they end, new ones start around its centre.
class PointCloud {
 public:
  explicit PointCloud(double radius_trunks) : radius_trunks_(radius_trunks) {}

  /// The median shift of the points that live through `flow`. A point that is nearer to another of
  /// `all_centres` than to `centre` is not this part's. They are in the picture's pixels.
  [[nodiscard]] SegmentStep step(const DenseFlow& flow, Point centre,
                                 const SegmentPoints& all_centres);

 private:
  /// All in the view's pixels: those that are still on the part, and a new one in each empty cell.
  [[nodiscard]] std::vector<Point> replenished(const video::View& view, Point centre,
                                               const SegmentPoints& all_centres) const;

  double radius_trunks_;
  std::vector<Point> points_;  // In the picture's pixels, since the window may move.
};

}  // namespace kinfant::tracking
