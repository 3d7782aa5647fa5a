#pragma once

#include <opencv2/core/mat.hpp>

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

}  // namespace kinfant::tracking
