#pragma once

#include <vector>

#include "tracking/segments/point_cloud.h"

namespace kinfant::tracking {

/// One body part's way through a video, from mark to mark. Give it every frame.
class SegmentPath {
 public:
  explicit SegmentPath(double radius_trunks)
      : radius_trunks_(radius_trunks), cloud_(radius_trunks) {}

  /// Where the flow has taken it so far. Missing before its first mark, and once it is lost.
  [[nodiscard]] Point position() const { return position_; }

  /// Adds a frame. `flow` leads there from the one before, and may be null if the part is lost.
  void add_frame(double time_s, const DenseFlow* flow, const SegmentPoints& all_centres);

  /// Gives up, and drops all since the last mark.
  void lose();

  /// Says where the part is in the latest frame. The drift since the last mark is spread evenly
  /// over the time, so that the path meets this one. Returns whether there was a way between the
  /// two that could be kept, or no mark before.
  bool seed(Point position, double trunk_px);

  /// One position per frame. Past the last mark nothing checks them, and they end after
  /// `unchecked_s`.
  [[nodiscard]] std::vector<Point> finish(double unchecked_s) &&;

 private:
  double radius_trunks_;
  PointCloud cloud_;
  Point position_;
  double seen_s_ = 0;
  int marked_frame_ = -1;
  std::vector<double> times_s_;
  std::vector<Point> path_;
};

}  // namespace kinfant::tracking
