#include "sharing/body_outline.h"

#include <opencv2/imgproc.hpp>

#include "sharing/shown_frames.h"

namespace kinfant::sharing {
namespace {

// The cover holds the head's places of this long before and after, so a late tracker bares nothing.
constexpr double kOutlineReachS = 0.2;

/// Fills a polygon around the discs' convex hull.
void fill_around(cv::Mat& image, const std::vector<Disc>& discs, const cv::Scalar& colour) {
  constexpr int kCorners = 32;
  const double widening = 1 / std::cos(std::numbers::pi / kCorners);
  std::vector<cv::Point> corners;
  for (int corner = 0; corner < kCorners; ++corner) {
    const Point outwards = rotate({widening, 0}, 2 * std::numbers::pi * corner / kCorners);
    for (const Disc& disc : discs) {
      const Point point = disc.centre + disc.radius * outwards;
      corners.emplace_back(cvRound(point.x), cvRound(point.y));
    }
  }
  std::vector<cv::Point> hull;
  cv::convexHull(corners, hull);
  cv::fillConvexPoly(image, hull, colour);
}

}  // namespace

cv::Mat1b body_outline(std::span<const double> times_s, const InfantPlaces& places, int frame,
                       cv::Size size) {
  std::vector<Disc> head;
  const auto [first, end] = frames_around(times_s, frame, kOutlineReachS);
  for (int near = first; near < end; ++near) {
    head.push_back(places[near].value().head);
  }
  cv::Mat1b outline(size, 0);
  for (const std::vector<Disc>& piece : places[frame].value().body) {
    fill_around(outline, piece, 255);
  }
  fill_around(outline, head, 0);
  return outline;
}

}  // namespace kinfant::sharing
