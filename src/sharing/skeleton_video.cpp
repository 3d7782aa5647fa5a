#include "sharing/skeleton_video.h"

#include <algorithm>

#include "numeric/statistics.h"
#include "sharing/draw_pose.h"

namespace kinfant::sharing {
namespace {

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

video::VideoWriter writer_for(const PoseTrack& track, cv::Size size,
                              const std::filesystem::path& path) {
  constexpr int kQuantiser = 22;
  constexpr double kMaxNominalRateHz = 60;  // It times only the last frame, but H.264 bounds it.
  const double rate_hz = std::clamp(1 / track.median_step_s(), 1.0, kMaxNominalRateHz);
  return {path, {.size = size, .rate_hz = rate_hz, .quantiser = kQuantiser, .timed = true}};
}

void write_skeleton_video(const PoseTrack& track, const std::filesystem::path& path,
                          const Progress& progress) {
  const PoseTrack figure = fitted(track);
  cv::Mat rgb(kSidePx, kSidePx, CV_8UC3);
  video::VideoWriter writer = writer_for(track, rgb.size(), path);
  for (int frame = 0; frame < figure.frame_count(); ++frame) {
    report_progress(progress, "Drawing the skeleton", frame, figure.frame_count());
    rgb.setTo(kBackdropRgb);
    draw_pose(rgb, figure, frame);
    writer.write(rgb, figure.time_s(frame));
  }
  writer.finish();
}

}  // namespace kinfant::sharing
