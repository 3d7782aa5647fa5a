#include "sharing/covered_video.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "core/error.h"
#include "drawing/skeleton_video.h"
#include "sharing/shown_frames.h"
#include "system/cores.h"
#include "video/video_reader.h"
#include "video/video_writer.h"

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

constexpr double kMaxSidePx = 1920;

/// The video's pictures as they are written, and the poses in their pixels.
struct Framing {
  video::View view;
  PoseTrack track;
};

Framing framing_of(const PoseTrack& trusted, const CoveredVideoRequest& request) {
  const cv::Size picture = video::VideoReader(request.source).info().size;
  const double step = std::max(1.0, std::max(picture.width, picture.height) / kMaxSidePx);
  const auto even = [step](int side) {
    return std::max(video::kLeastVideoSide, cvRound(side / step) & ~1);
  };
  const double first = (step - 1) / 2;
  const cv::Matx23d to_picture(request.mirror ? -step : step, 0,
                               request.mirror ? picture.width - 1 - first : first, 0, step, first);
  return {{to_picture, {even(picture.width), even(picture.height)}},
          drawing::moved(trusted, 1 / step, Point{-first, -first} / step)};
}

/// Throws unless it is the one that the track's `frame` was made from.
video::Picture next_picture(video::VideoReader& reader, const PoseTrack& track, int frame,
                            const std::filesystem::path& source) {
  constexpr double kToleranceS = 1e-3;
  const std::optional<video::VideoFrame> next = reader.next();
  if (!next || std::abs(next->time_s - track.time_s(frame)) > kToleranceS) {
    throw input_error("{}: frame {} is not the one that was tracked. Run batch again.",
                      source.string(), frame);
  }
  return next->picture;
}

std::map<int, Sight> look_through(const Framing& framing, const InfantPlaces& places,
                                  const tracking::Estimator& estimator,
                                  const CoveredVideoRequest& request, const Progress& progress) {
  const std::vector<int> frames = frames_to_check(framing.track.times_s(), places);
  video::VideoReader reader(request.source, {.threads = request.threads});
  system::WorkerPool pool(system::share_threads(request.threads));
  std::map<int, Sight> looks;
  for (int frame = 0; looks.size() < frames.size(); ++frame) {
    report_progress(progress, "Looking for other people", looks.size(), frames.size());
    const video::Picture picture = next_picture(reader, framing.track, frame, request.source);
    if (frame == frames[looks.size()]) {
      looks[frame] = second_look(video::Picture::from_rgb(picture.rgb(framing.view)),
                                 *places[frame], estimator, pool);
    }
  }
  return looks;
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

double write_covered_video(const PoseTrack& trusted, const tracking::Estimator& estimator,
                           const CoveredVideoRequest& request, const Progress& progress) {
  const Framing framing = framing_of(trusted, request);
  const PoseTrack& track = framing.track;
  const InfantPlaces places = places_of(track);
  const std::vector<bool> shown =
      request.accompanied
          ? std::vector<bool>(places.size(), false)
          : shown_frames(track.times_s(), places,
                         look_through(framing, places, estimator, request, progress));

  video::VideoReader reader(request.source, {.threads = request.threads});
  video::VideoWriter writer = drawing::writer_for(track, framing.view.size, request.output);
  cv::Mat rgb(framing.view.size, CV_8UC3);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    report_progress(progress, "Covering the video", frame, track.frame_count());
    const video::Picture picture = next_picture(reader, track, frame, request.source);
    rgb.setTo(drawing::kBackdropRgb);
    if (shown[frame]) {
      picture.rgb(framing.view)
          .copyTo(rgb, body_outline(track.times_s(), places, frame, rgb.size()));
    }
    drawing::draw_pose(rgb, track, frame);
    writer.write(rgb, track.time_s(frame));
  }
  writer.finish();
  return static_cast<double>(std::ranges::count(shown, true)) / track.frame_count();
}

}  // namespace kinfant::sharing
