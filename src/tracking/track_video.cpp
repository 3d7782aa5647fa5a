#include "tracking/track_video.h"

#include <algorithm>

#include "tracking/picture_geometry.h"
#include "tracking/scene/choose_infant.h"
#include "tracking/scene/scene_tracker.h"

namespace kinfant {
namespace {

/// To a thousandth, which halves the pose file. Missing where the flow has carried it over the
/// picture's edge.
Keypoint tidied(const Keypoint& keypoint, cv::Size picture) {
  const auto rounded = [](double value) { return std::round(1000 * value) / 1000; };
  return on_picture(keypoint.position(), picture)
             ? Keypoint{rounded(keypoint.x), rounded(keypoint.y), rounded(keypoint.confidence)}
             : Keypoint{};
}

bool ambiguous(double time_s, const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.stretch && time_s >= finding.stretch->start_s &&
           time_s <= finding.stretch->end_s;
  });
}

bool hand_held(const std::vector<Tracklet>& tracklets, const std::vector<int>& chosen) {
  double frames = 0;
  double unsteady_frames = 0;
  for (const int i : chosen) {
    frames += tracklets[i].poses.size();
    unsteady_frames += tracklets[i].unsteady_share * tracklets[i].poses.size();
  }
  return unsteady_frames > frames / 3;
}

TrackResult assemble(PoseTrack track, const std::vector<Tracklet>& tracklets, int skipped,
                     cv::Size picture, std::optional<Point> subject) {
  std::vector<BodySummary> bodies(tracklets.size());
  std::ranges::transform(tracklets, bodies.begin(), &Tracklet::body);
  Choice choice = choose_infant(bodies, subject);

  std::vector<MotionSample> motion(track.frame_count());
  for (const int chosen : choice.bodies) {
    const Tracklet& tracklet = tracklets[chosen];
    for (int i = 0; i < std::ssize(tracklet.poses); ++i) {
      const int frame = skipped + tracklet.first_frame + i;
      if (ambiguous(track.time_s(frame), choice.findings)) {
        continue;
      }
      motion[frame] = tracklet.motion[i];
      for (int index = 0; index < kJointCount; ++index) {
        if (const auto joint = static_cast<Joint>(index); track.skeleton().has(joint)) {
          track.at(frame, joint) = tidied(tracklet.poses[i][joint], picture);
        }
      }
    }
  }
  if (hand_held(tracklets, choice.bodies)) {
    choice.findings.push_back(
        {"camera_moves",
         "The camera moved for much of the time. Its shift, turn and zoom were taken out, but a "
         "change of viewpoint cannot be, and can pass for slow movement of 1 or 2% of the trunk. "
         "Fix the camera above the infant."});
  }
  return {std::move(track), {std::move(motion)}, choice.findings};
}

}  // namespace

TrackResult track_video(const FrameSource& frames, double duration_s,
                        const PoseEstimator& estimator, const TrackOptions& options,
                        const Progress& progress) {
  SceneTracker scene(estimator, {.follow = {options.per_frame, options.angle_rad},
                                 .subject = options.subject,
                                 .threads = options.threads});
  const Stretch trim = options.trim;
  std::vector<double> times_s;
  int skipped = 0;
  cv::Size picture;
  ReadAhead ahead(frames, trim.end_s, options.threads);
  while (std::optional<VideoFrame> frame = ahead.next()) {
    const double time_s = frame->time_s;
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
