#pragma once

#include <opencv2/core/mat.hpp>

#include <vector>

#include "core/body_segments.h"
#include "kinfant/point.h"
#include "video/picture.h"

namespace kinfant::tracking {

/// What happens to one point between two frames.
struct PointStep {
  Point shift;        // In the view's pixels; missing if the point's trajectory ends.
  double change = 0;  // In grey levels, between where it was and where the flow takes it.
};

/// Coarse-to-fine optical flow in both directions, in the middle of a `BodyWindow`.
class DenseFlow {
 public:
  /// Both frames are seen through `view`.
  DenseFlow(const video::View& view, const cv::Mat& before, const cv::Mat& after);

  [[nodiscard]] const video::View& view() const { return view_; }

  /// For a point in the view's pixels. By the rule of Sundaram, Brox and Keutzer (2010), its
  /// trajectory ends where the two directions disagree, and at the edges of things that move.
  [[nodiscard]] PointStep step(Point from) const;

 private:
  video::View view_;
  cv::Mat before_;
  cv::Mat after_;
  cv::Mat forward_;
  cv::Mat backward_;
};

/// How a body segment fared between two frames.
struct SegmentStep {
  Point shift;            // In the picture's pixels; missing if too few of its points lived.
  bool replaced = false;  // Something else is in its place: it was covered, or the video was cut.
};

/// The trajectories on one body segment. Where they end, new ones start around its centre.
class PointCloud {
 public:
  explicit PointCloud(double radius_trunks) : radius_trunks_(radius_trunks) {}

  /// The median shift of the points that live through `flow`. A point that is nearer to another of
  /// `all_centres` than to `centre` is not this segment's. They are in the picture's pixels.
  [[nodiscard]] SegmentStep step(const DenseFlow& flow, Point centre,
                                 const SegmentPoints& all_centres);

 private:
  /// All in the view's pixels: those that are still on the segment, and a new one in each empty
  /// cell.
  [[nodiscard]] std::vector<Point> replenished(const video::View& view, Point centre,
                                               const SegmentPoints& all_centres) const;

  double radius_trunks_;
  std::vector<Point> points_;  // In the picture's pixels, since the window may move.
};

/// One body segment's way through a video, from seed point to seed point. Give it every frame.
class SegmentPath {
 public:
  explicit SegmentPath(double radius_trunks)
      : radius_trunks_(radius_trunks), cloud_(radius_trunks) {}

  /// Where the flow has taken it so far. Missing before its first seed point, and once it is lost.
  [[nodiscard]] Point position() const { return position_; }

  /// Adds a frame. `flow` leads there from the one before, and may be null if the segment is lost.
  void add_frame(double time_s, const DenseFlow* flow, const SegmentPoints& all_centres);

  /// Gives up, and drops all since the last seed point.
  void lose();

  /// Says where the segment is in the latest frame. The drift since the last seed point is spread
  /// evenly over the time, so that the path meets this one. Returns whether there was a way between
  /// the two that could be kept, or no seed point before.
  bool seed(Point position, double trunk_px);

  /// One position per frame. Past the last seed point nothing checks them, and they end after
  /// `unchecked_s`.
  [[nodiscard]] std::vector<Point> finish(double unchecked_s) &&;

 private:
  double radius_trunks_;
  PointCloud cloud_;
  Point position_;
  double seen_s_ = 0;
  int seeded_frame_ = -1;
  std::vector<double> times_s_;
  std::vector<Point> path_;
};

}  // namespace kinfant::tracking
