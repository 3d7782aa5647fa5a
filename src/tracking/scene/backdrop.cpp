#include "tracking/scene/backdrop.h"

#include <opencv2/imgproc.hpp>

#include "tracking/network/search.h"
#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

constexpr double kLongSidePx = 128;
constexpr double kMarginTrunks = 0.5;  // Holds the head, the hands and the feet.
constexpr int kChange = 12;            // In grey levels.
constexpr int kMaxChangedPixels = 4;

video::View small_view_of(cv::Size size) {
  const double shrink = std::max(size.width, size.height) / kLongSidePx;
  const cv::Size small(cvCeil(size.width / shrink), cvCeil(size.height / shrink));
  return view_of({{(size.width - 1) / 2.0, (size.height - 1) / 2.0}, small.height * shrink}, small);
}

void blank_out(cv::Mat& image, const video::View& view, const Pose& pose) {
  std::vector<cv::Point> joints;
  for (const Keypoint& keypoint : pose) {
    if (confident(keypoint)) {
      const Point point = to_view(view, keypoint.position());
      joints.emplace_back(cvRound(point.x), cvRound(point.y));
    }
  }
  if (!joints.empty()) {
    std::vector<cv::Point> outline;
    cv::convexHull(joints, outline);
    cv::fillConvexPoly(image, outline, 0);
    const double margin_px = kMarginTrunks * spine_of(pose).length() / scale_of(view);
    cv::polylines(image, outline, true, 0, std::max(1, cvRound(2 * margin_px)));
  }
}

}  // namespace

Backdrop::Backdrop(const video::Picture& picture, std::vector<Pose> bodies)
    : view_(small_view_of(picture.size())),
      gray_(picture.gray(view_)),
      bodies_(std::move(bodies)) {}

bool Backdrop::unchanged_in(const video::Picture& picture, std::span<const Pose> bodies) const {
  cv::Mat change;
  cv::absdiff(gray_, picture.gray(view_), change);
  for (const Pose& body : bodies) {
    blank_out(change, view_, body);
    for (const Pose& earlier : bodies_) {
      if (same_body(earlier, body)) {
        blank_out(change, view_, earlier);
      }
    }
  }
  return cv::countNonZero(change > kChange) <= kMaxChangedPixels;
}

}  // namespace kinfant::tracking
