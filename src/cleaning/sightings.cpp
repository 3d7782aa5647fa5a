#include "cleaning/sightings.h"

#include <algorithm>
#include <iterator>

#include "core/body_segments.h"
#include "numeric/statistics.h"

namespace kinfant::cleaning {
namespace {

// OpenPose gives correctly placed hips as little as 0.2, and joints outside the picture about 0.1.
constexpr double kMinConfidence = 0.2;

}  // namespace

Skeleton joints_of(const Skeleton& skeleton) {
  if (has_segments_only(skeleton)) {
    return segments_skeleton();
  }
  std::vector<std::string> names;
  std::ranges::copy_if(skeleton.names(), std::back_inserter(names),
                       [](const std::string& name) { return joint_named(name).has_value(); });
  return Skeleton(std::move(names));
}

PoseTrack confident_joints(const PoseTrack& raw) {
  PoseTrack track(joints_of(raw.skeleton()), raw.times_s());
  track.set_source(raw.source());
  std::vector<int> sources;
  for (const std::string& name : track.skeleton().names()) {
    sources.push_back(*raw.skeleton().find(name));
  }
  for (int frame = 0; frame < raw.frame_count(); ++frame) {
    for (int index = 0; index < std::ssize(sources); ++index) {
      const Keypoint& keypoint = raw.at(frame, sources[index]);
      if (keypoint.present() && !(keypoint.confidence < kMinConfidence)) {
        track.at(frame, index) = keypoint;
      }
    }
  }
  return track;
}

bool infant_seen(const PoseTrack& track, int frame) {
  if (has_segments_only(track.skeleton())) {
    return std::ranges::count_if(segment_centres(track, frame), &Point::present) >= 2;
  }
  const auto present = [&](Joint joint) { return track.position(frame, joint).present(); };
  return std::ranges::count_if(kLimbJoints, present) >= 2;
}

FrameRate frame_rate_of(const PoseTrack& track) {
  constexpr double kMaxDeparture = 0.4;  // From the median step. A dropped frame doubles it.
  std::vector<double> steps_s;
  double previous_s = kMissing;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (infant_seen(track, frame)) {
      steps_s.push_back(track.time_s(frame) - previous_s);
      previous_s = track.time_s(frame);
    }
  }
  const double shortest_s = numeric::quantile(steps_s, 0.1);
  // Times rounded to milliseconds give steps of 33, 33 and 34, whose median is 1% short.
  const double median_s = numeric::median(steps_s);
  std::erase_if(steps_s,
                [median_s](double s) { return std::abs(s - median_s) > kMaxDeparture * median_s; });
  // None is left if half of the steps are short and half are long.
  return {
      .typical_hz = 1 / (numeric::count_present(steps_s) == 0 ? median_s : numeric::mean(steps_s)),
      .highest_hz = 1 / shortest_s};
}

}  // namespace kinfant::cleaning
