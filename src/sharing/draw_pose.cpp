#include "sharing/draw_pose.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/body_segments.h"

namespace kinfant::sharing {
namespace {

constexpr int kFractionBits = 4;  // Whole pixels would turn a small movement into steps.
constexpr int kSubpixels = 1 << kFractionBits;
constexpr int kSidesPerLine = 200;

cv::Scalar colour_of(std::string_view point) {
  if (point.starts_with("left_")) {
    return {86, 180, 233};
  }
  return point.starts_with("right_") ? cv::Scalar(230, 159, 0) : cv::Scalar(225, 225, 225);
}

std::vector<std::pair<int, int>> lines_of(const Skeleton& skeleton) {
  if (!has_segments_only(skeleton)) {
    return skeleton.bones();
  }
  std::vector<std::pair<int, int>> lines;
  lines.reserve(kSegmentCount);
  for (const std::string_view part : kBodySegments) {
    lines.emplace_back(*skeleton.find(kBodySegments[kTrunkSegment]), *skeleton.find(part));
  }
  return lines;
}

}  // namespace

PoseTrack moved(PoseTrack track, double scale, Point shift) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (Keypoint& keypoint : track.pose(frame)) {
      keypoint = keypoint_at(scale * keypoint.position() + shift, keypoint.confidence);
    }
  }
  return track;
}

void draw_pose(cv::Mat& rgb, const PoseTrack& track, int frame) {
  const Skeleton& skeleton = track.skeleton();
  const int side = std::max(rgb.cols, rgb.rows);
  const int thickness = std::max(1, side / kSidesPerLine);
  const auto pixel = [&](int index) -> std::optional<cv::Point> {
    const Point point = track.at(frame, index).position();
    // A pose file may put a point further off than an int can say.
    return norm(point) < 4 * side ? std::optional(cv::Point(cvRound(kSubpixels * point.x),
                                                            cvRound(kSubpixels * point.y)))
                                  : std::nullopt;
  };
  for (const auto& [from, to] : lines_of(skeleton)) {
    if (pixel(from) && pixel(to)) {
      const bool crosses = skeleton.opposite(from) == to;
      cv::line(rgb, *pixel(from), *pixel(to), colour_of(crosses ? "" : skeleton.names()[to]),
               thickness, cv::LINE_AA, kFractionBits);
    }
  }
  for (int index = 0; index < skeleton.size(); ++index) {
    if (pixel(index)) {
      cv::circle(rgb, *pixel(index), 3 * thickness * kSubpixels / 2,
                 colour_of(skeleton.names()[index]), cv::FILLED, cv::LINE_AA, kFractionBits);
    }
  }
}

}  // namespace kinfant::sharing
