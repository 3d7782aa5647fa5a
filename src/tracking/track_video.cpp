#include "tracking/track_video.h"

#include <algorithm>
#include <opencv2/core/utility.hpp>

#include "tracking/scene/choose_infant.h"
#include "tracking/scene/scene_tracker.h"

namespace kinfant {
namespace {

/// Flow can carry a joint over the picture's edge, where nothing is seen.
Keypoint if_inside(const Keypoint& keypoint, cv::Size picture) {
  const cv::Rect2d inside(-0.5, -0.5, picture.width, picture.height);
  return inside.contains(cv::Point2d(keypoint.x, keypoint.y)) ? keypoint : Keypoint{};
}

bool ambiguous(double time_s, const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.stretch && time_s >= finding.stretch->start_s &&
           time_s <= finding.stretch->end_s;
  });
}

TrackResult assemble(PoseTrack track, const std::vector<Tracklet>& tracklets, int skipped,
                     cv::Size picture, std::optional<Point> subject) {
  std::vector<BodySummary> bodies(tracklets.size());
  std::ranges::transform(tracklets, bodies.begin(), &Tracklet::body);
  const Choice choice = choose_infant(bodies, subject);

  std::vector<MotionSample> motion(track.frame_count());
  for (const int chosen : choice.bodies) {
    const Tracklet& tracklet = tracklets[chosen];
    for (int i = 0; i < std::ssize(tracklet.poses); ++i) {
      const int frame = skipped + tracklet.first_frame + i;
      if (ambiguous(track.time_s(frame), choice.findings)) {
        continue;
      }
      motion[frame] = tracklet.motion[i];
      for (int joint = 0; joint < track.skeleton().size(); ++joint) {
        track.at(frame, joint) = if_inside(tracklet.poses[i][joint], picture);
      }
    }
  }
  return {std::move(track), {std::move(motion)}, choice.findings};
}

}  // namespace

TrackResult track_video(const FrameSource& frames, double duration_s,
                        const PoseEstimator& estimator, const TrackOptions& options,
                        const Progress& progress) {
  // The pictures are small, and OpenCV's own threads would not be bounded by the options.
  cv::setNumThreads(0);
  SceneTracker scene(estimator, {.follow = {options.per_frame, options.angle_rad},
                                 .subject = options.subject,
                                 .threads = options.threads});
  const Stretch trim = options.trim;
  std::vector<double> times_s;
  int skipped = 0;
  cv::Size picture;
  while (std::optional<VideoFrame> frame = frames()) {
    const double time_s = frame->time_s;
    if (time_s >= trim.end_s) {
      break;
    }
    times_s.push_back(time_s);
    picture = frame->picture.size();
    if (time_s < trim.start_s) {
      ++skipped;
      report_progress(progress, "Skipping to the start", time_s, trim.start_s);
    } else {
      scene.add(std::move(*frame));
      report_progress(progress, "Tracking", time_s - trim.start_s,
                      std::min(duration_s, trim.end_s) - trim.start_s);
    }
  }
  const std::vector<Tracklet> tracklets = scene.finish();
  return assemble(PoseTrack(estimator.skeleton(), std::move(times_s)), tracklets, skipped, picture,
                  options.subject);
}

}  // namespace kinfant
