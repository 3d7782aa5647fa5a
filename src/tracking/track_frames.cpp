#include "tracking/track_frames.h"

#include <fmt/format.h>

#include <algorithm>

#include "numeric/statistics.h"
#include "subject/choose_infant.h"
#include "tracking/solve/visibility.h"

namespace kinfant::tracking {
namespace {

// Under this, a movement of 2% of the trunk is less than a pixel, and compression smooths it away.
constexpr double kSmallTrunkPx = 45;

/// The network's own joints, as far as it has really seen them.
Pose unsolved_pose(const Observations& observations, int frame) {
  const Observation& seen = observations.frames[frame];
  const Pose best = best_pose(seen.peaks);
  Pose pose;
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    if (best[joint].confidence >=
        score_needed_in_look(joint, best, observations.picture_size, seen.trunk_px)) {
      pose[joint] = best[joint];
    }
  }
  return pose;
}

bool hand_held(const std::vector<Tracklet>& tracklets, const std::vector<int>& chosen) {
  double frames = 0;
  double unsteady_frames = 0;
  double drifting_frames = 0;
  for (const int i : chosen) {
    frames += tracklets[i].motion.size();
    unsteady_frames += tracklets[i].unsteady_frames;
    drifting_frames += tracklets[i].drifting_frames;
  }
  // Noise makes a still camera seem to move in some single frames, but seldom over an interval.
  return unsteady_frames > frames / 3 || drifting_frames > frames / 10;
}

/// The median over the frames. NaN if there are none.
double trunk_px_of(const std::vector<Tracklet>& tracklets, const std::vector<int>& chosen) {
  std::vector<double> lengths_px;
  for (const int i : chosen) {
    std::ranges::transform(tracklets[i].observations.frames, std::back_inserter(lengths_px),
                           &Observation::trunk_px);
  }
  return numeric::median(lengths_px);
}

Finding small_infant(double trunk_px) {
  return {
      "small_infant",
      fmt::format("The infant's trunk is only {:.0f} pixels long. Small movements, such as "
                  "fidgety ones, can come out at half their size, and the quantity and centroid "
                  "of motion are not given. Film from closer, and use the file that the camera "
                  "saved.",
                  trunk_px)};
}

}  // namespace

TrackResult solve_video(ObservedVideo video, const TrackOptions& options,
                        const Progress& progress) {
  const std::vector<Tracklet>& tracklets = video.bodies;
  const SolvedBodies solved = solve_bodies(tracklets, progress);
  subject::Choice choice = subject::choose_infant(solved.summaries, {options.subject});

  PoseTrack track(video.skeleton, video.times_s);
  std::vector<MotionSample> motion(track.frame_count());
  for (const int chosen : choice.bodies) {
    const Tracklet& tracklet = tracklets[chosen];
    const Solution& solution = solved.solutions[chosen];
    for (int i = 0; i < std::ssize(tracklet.motion); ++i) {
      const int frame = tracklet.first_frame + i;
      if (choice.in_doubt(track.time_s(frame))) {
        continue;
      }
      motion[frame] = tracklet.motion[i];
      const Pose pose =
          options.per_frame ? unsolved_pose(tracklet.observations, i) : pose_in(solution, i);
      for (int index = 0; index < kJointCount; ++index) {
        if (const auto joint = static_cast<Joint>(index); track.skeleton().has(joint)) {
          track.at(frame, joint) = rounded(pose[joint]);
        }
      }
    }
  }
  if (hand_held(tracklets, choice.bodies)) {
    choice.findings.push_back(
        {"camera_moves",
         "The camera moved during the recording. Its shift, turn and zoom were taken out, but a "
         "change of viewpoint cannot be, and can pass for slow movement of 1 or 2% of the trunk. "
         "Fix the camera above the infant."});
  }
  if (const double trunk_px = trunk_px_of(tracklets, choice.bodies); trunk_px < kSmallTrunkPx) {
    choice.findings.push_back(small_infant(trunk_px));
    std::ranges::fill(motion, MotionSample{});
  }
  std::vector<Observations> observed;
  for (const int chosen : options.per_frame ? std::vector<int>() : choice.bodies) {
    observed.push_back(std::move(video.bodies[chosen].observations));
  }
  return {std::move(track),
          {std::move(motion)},
          choice.findings,
          video.adaptation,
          std::move(observed)};
}

TrackResult track_frames(const VideoSource& video, double duration_s, const Estimator& estimator,
                         const TrackOptions& options, const Progress& progress) {
  return solve_video(observe_video(video, duration_s, estimator, options, progress), options,
                     progress);
}

}  // namespace kinfant::tracking
