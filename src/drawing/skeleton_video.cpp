#include "drawing/skeleton_video.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "core/body_segments.h"
#include "numeric/statistics.h"

namespace kinfant::drawing {
namespace {

constexpr int kFractionBits = 4;  // Whole pixels would turn a small movement into steps.
constexpr int kSubpixels = 1 << kFractionBits;
constexpr int kSidesPerLine = 200;

void draw_bone(cv::Mat& rgb, cv::Point from, cv::Point to, const cv::Scalar& colour, int thickness,
               bool dashed) {
  const int parts = dashed ? 7 : 1;
  for (int part = 0; part < parts; part += 2) {
    cv::line(rgb, from + (to - from) * part / parts, from + (to - from) * (part + 1) / parts,
             colour, thickness, cv::LINE_AA, kFractionBits);
  }
}

std::vector<std::pair<int, int>> lines_of(const Skeleton& skeleton) {
  if (!has_segments_only(skeleton)) {
    return skeleton.bones();
  }
  std::vector<std::pair<int, int>> lines;
  lines.reserve(kSegmentCount);
  for (const std::string_view segment : kBodySegments) {
    lines.emplace_back(*skeleton.find(kBodySegments[kTrunkSegment]), *skeleton.find(segment));
  }
  return lines;
}

constexpr int kSidePx = 480;

/// A few stray points do not shrink the figure.
PoseTrack fitted(const PoseTrack& track) {
  constexpr double kStrayShare = 0.001;
  constexpr double kFilledShare = 0.85;
  std::vector<double> xs;
  std::vector<double> ys;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Keypoint& keypoint : track.pose(frame)) {
      xs.push_back(keypoint.x);
      ys.push_back(keypoint.y);
    }
  }
  const Point low{numeric::quantile(xs, kStrayShare), numeric::quantile(ys, kStrayShare)};
  const Point high{numeric::quantile(xs, 1 - kStrayShare), numeric::quantile(ys, 1 - kStrayShare)};
  const double scale = kFilledShare * kSidePx / std::max(high.x - low.x, high.y - low.y);
  return moved(track, scale, 0.5 * Point{kSidePx, kSidePx} - scale * midpoint(low, high));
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

cv::Scalar colour_of(std::string_view point) {
  if (point.starts_with("left_")) {
    return {86, 180, 233};
  }
  return point.starts_with("right_") ? cv::Scalar(230, 159, 0) : cv::Scalar(225, 225, 225);
}

void draw_pose(cv::Mat& rgb, const PoseTrack& track, int frame,
               const std::function<bool(int)>& uncertain) {
  const auto unsure = [&](int index) { return uncertain && uncertain(index); };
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
      draw_bone(rgb, *pixel(from), *pixel(to), colour_of(crosses ? "" : skeleton.names()[to]),
                thickness, unsure(from) || unsure(to));
    }
  }
  for (int index = 0; index < skeleton.size(); ++index) {
    if (pixel(index)) {
      cv::circle(rgb, *pixel(index), (unsure(index) ? 6 : 3) * thickness * kSubpixels / 2,
                 colour_of(skeleton.names()[index]), unsure(index) ? thickness : cv::FILLED,
                 cv::LINE_AA, kFractionBits);
    }
  }
}

video::VideoWriter writer_for(const PoseTrack& track, cv::Size size,
                              const std::filesystem::path& path, const std::string& comment) {
  constexpr int kQuantiser = 22;
  constexpr double kMaxNominalRateHz = 60;  // It times only the last frame, but H.264 bounds it.
  const double rate_hz = std::clamp(1 / track.median_step_s(), 1.0, kMaxNominalRateHz);
  return {path,
          {.size = size,
           .rate_hz = rate_hz,
           .comment = comment,
           .quantiser = kQuantiser,
           .timed = true}};
}

void write_figure(const PoseTrack& track, const std::filesystem::path& path,
                  const std::string& comment, const Progress& progress,
                  const FigurePainter& paint) {
  const PoseTrack figure = fitted(track);
  cv::Mat rgb(kSidePx, kSidePx, CV_8UC3);
  video::VideoWriter writer = writer_for(track, rgb.size(), path, comment);
  for (int frame = 0; frame < figure.frame_count(); ++frame) {
    report_progress(progress, "Drawing the skeleton", frame, figure.frame_count());
    rgb.setTo(kBackdropRgb);
    paint(rgb, figure, frame);
    writer.write(rgb, figure.time_s(frame));
  }
  writer.finish();
}

void write_skeleton_video(const PoseTrack& track, const std::filesystem::path& path,
                          const Progress& progress) {
  write_figure(track, path, "", progress, [](cv::Mat& rgb, const PoseTrack& figure, int frame) {
    draw_pose(rgb, figure, frame);
  });
}

}  // namespace kinfant::drawing
