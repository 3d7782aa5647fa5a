#include "tracking/tune/label_pictures.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/image_poses.h"
#include "core/interrupt.h"
#include "subject/choose_infant.h"
#include "tracking/correct/doubt.h"
#include "tracking/picture_geometry.h"
#include "tracking/read_ahead.h"
#include "tracking/scene/scene_tracker.h"

namespace kinfant::tracking {
namespace {

constexpr double kLabelledS = 30;
constexpr double kSearchedS = 180;  // A video with no infant until then is given up.
constexpr double kLabelRoom = 1.06;

/// With every joint that is present at full weight.
LabelledLook look_at(const Pose& pose, const Crop& crop, cv::Size size) {
  constexpr double kMaxTrunksPerCrop = 5.5;  // A trunk that is seen end-on gives no scale.
  LabelledLook look{.view = view_of(crop, size)};
  look.trunk_px = std::max(spine_of(pose).length(), crop_around(pose).height / kMaxTrunksPerCrop) /
                  scale_of(look.view);
  for (int joint = 0; joint < kJointCount; ++joint) {
    look.joints[joint] = {to_view(look.view, pose[joint].position()),
                          pose[joint].present() ? 1.0 : 0.0};
  }
  return look;
}

Crop roomy_around(const Pose& pose) {
  Crop crop = crop_around(pose);
  crop.height *= kLabelRoom;
  return crop;
}

std::vector<Tracklet> moving_infant_in(std::vector<Tracklet> bodies) {
  const SolvedBodies solved = solve_bodies(bodies, {});
  std::vector<Tracklet> infant;
  const subject::Choice choice = subject::choose_infant(solved.summaries, {});
  for (const int i : choice.bodies) {
    if (solved.summaries[i].moves()) {
      infant.push_back(std::move(bodies[i]));
    }
  }
  return infant;
}

/// A stretch gives only a few of its frames.
std::vector<int> corrected_frames(const TrackToLabel& tracked) {
  constexpr std::size_t kPerStretch = 6;
  std::set<int> frames;
  for (const TrackCorrection& correction : tracked.corrections) {
    const int end = std::min(correction.last() + 1, tracked.track.frame_count());
    std::vector<int> all(std::max(end - correction.frame, 0));
    std::iota(all.begin(), all.end(), correction.frame);
    for (const int frame : evenly_thinned(std::move(all), kPerStretch)) {
      frames.insert(frame);
    }
  }
  return {frames.begin(), frames.end()};
}

JointLabel weighed(JointLabel label, const TrackToLabel& tracked, int frame, Joint joint,
                   double doubt) {
  constexpr double kNoDoubt = 0.25;  // A label has all its weight up to this doubt,
  constexpr double kAllDoubt = 0.6;  // and none from this.
  const auto said = [&](TrackCorrection::Kind kind) {
    return std::ranges::any_of(tracked.corrections, [&](const TrackCorrection& correction) {
      return correction.kind == kind && correction.joint == joint && correction.frame <= frame &&
             frame <= correction.last();
    });
  };
  const Point place = tracked.track.position(frame, joint);
  label.hidden = !place.present() && said(TrackCorrection::Kind::kHide);
  if (label.hidden || (place.present() && said(TrackCorrection::Kind::kPlace))) {
    label.origin = LabelOrigin::kCorrection;
    label.weight = 1;
  } else {
    label.weight = distance(place, tracked.trusted.position(frame, joint)) == 0
                       ? std::clamp((kAllDoubt - doubt) / (kAllDoubt - kNoDoubt), 0.0, 1.0)
                       : 0;
  }
  return label;
}

std::vector<int> early_usable_frames(const TrackToLabel& tracked) {
  std::vector<int> frames;
  const double step_s = tracked.track.median_step_s();
  for (int frame = 0; frame < tracked.track.frame_count() && frames.size() * step_s < kLabelledS;
       ++frame) {
    const auto holds = [&](Stretch usable) { return usable.contains(tracked.track.time_s(frame)); };
    if (std::ranges::any_of(tracked.usable, holds)) {
      frames.push_back(frame);
    }
  }
  return frames;
}

Pose pose_of_frame(const PoseTrack& track, int frame) {
  Pose pose;
  for (int index = 0; index < kJointCount; ++index) {
    const Point position = track.position(frame, static_cast<Joint>(index));
    pose[index] = position.present() ? keypoint_at(position, 1) : Keypoint{};
  }
  return pose;
}

/// The frame's pose, with any joint of the trunk that it lacks from the nearest frame that has it.
Pose with_trunk(const PoseTrack& track, int frame) {
  constexpr int kReach = 60;
  Pose pose = pose_of_frame(track, frame);
  for (const Joint joint : kTrunkJoints) {
    for (int step = 1; step <= 2 * kReach && !pose[joint].present(); ++step) {
      const int other = frame + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
      pose[joint] = pose_of_frame(track, std::clamp(other, 0, track.frame_count() - 1))[joint];
    }
  }
  return pose;
}

}  // namespace

std::vector<LabelledLook> label_still(const video::Picture& picture, const Pose& labels,
                                      const Skeleton& skeleton, const PoseNetwork& network) {
  constexpr double kOwnWeight = 0.3;
  constexpr double kQuarterRad = std::numbers::pi / 2;
  const Crop close = roomy_around(labels);
  const Pose own = network.estimate(picture, close);
  std::vector<LabelledLook> looks;
  for (const Crop& crop :
       {close,
        crop_of_all(picture.size(), kQuarterRad * std::round(close.angle_rad / kQuarterRad))}) {
    LabelledLook look = look_at(labels, crop, network.input_size());
    look.rgb = picture.rgb(look.view);
    look.wide = !looks.empty();
    look.by_person = true;
    for (int index = 0; index < kJointCount; ++index) {
      JointLabel& label = look.joints[index];
      if (!skeleton.has(static_cast<Joint>(index)) && confident(own[index])) {
        label = {to_view(look.view, own[index].position()), kOwnWeight};
      }
      label.origin = labels[index].present() ? LabelOrigin::kAnnotation : LabelOrigin::kModel;
      // A guess at a limb under a blanket would teach the network to report it.
      label.weight *=
          on_limb(static_cast<Joint>(index)) && labels[index].confidence == kUnseenLabel ? 0 : 1;
      label.weight *= on_picture(to_picture(look.view, label.position), picture.size()) ? 1 : 0;
    }
    looks.push_back(std::move(look));
  }
  return looks;
}

std::vector<LabelledLook> label_video(const video::FrameSource& frames, const PoseNetwork& network,
                                      int most, int threads) {
  SceneTracker scene(network, {.follow = {.keep_looks = true}, .threads = threads});
  std::vector<LabelledLook> looks;
  double followed_s = 0;
  const auto take_recent = [&] {
    const std::vector<Tracklet> infant = moving_infant_in(scene.take_recent());
    std::ranges::move(label_looks(infant, network, threads), std::back_inserter(looks));
    for (const Tracklet& part : infant) {
      followed_s += part.body.stretch().duration_s();
    }
  };
  ReadAhead ahead(frames, kSearchedS, threads);
  double taken_s = 0;
  for (int index = 0; followed_s < kLabelledS / 2; ++index) {
    throw_if_interrupted();
    const std::optional<video::VideoFrame> frame = ahead.next();
    if (!frame) {
      take_recent();
      break;
    }
    scene.add(*frame, index);
    if (frame->time_s - taken_s >= kLabelledS) {
      taken_s = frame->time_s;
      take_recent();
    }
  }
  std::ranges::stable_sort(looks, {}, &LabelledLook::time_s);
  return evenly_thinned(std::move(looks), most);
}

std::vector<LabelledLook> label_track(const TrackToLabel& tracked, cv::Size size,
                                      int most_corrected, int most) {
  const PoseTrack& track = tracked.track;
  const Doubts doubts = doubts_of(track, tracked.observed, tracked.corrections);
  std::map<int, bool> frames;
  for (const int frame : evenly_thinned(corrected_frames(tracked), most_corrected)) {
    frames[frame] = true;
  }
  for (const int frame : evenly_thinned(early_usable_frames(tracked), most)) {
    frames.try_emplace(frame, false);
  }
  std::vector<LabelledLook> looks;
  for (const auto& [frame, by_person] : frames) {
    const Pose pose = with_trunk(track, frame);
    if (!(spine_of(pose).length() > 0)) {
      continue;
    }
    LabelledLook look = look_at(pose, roomy_around(pose), size);
    look.time_s = track.time_s(frame);
    look.by_person = by_person;
    for (int joint = 0; joint < kJointCount; ++joint) {
      look.joints[joint] = weighed(look.joints[joint], tracked, frame, static_cast<Joint>(joint),
                                   doubts[joint][frame]);
    }
    if (cv::Matx23d& m = look.view.to_picture; !std::isnan(tracked.mirror_width_px)) {
      m = {-m(0, 0), -m(0, 1), tracked.mirror_width_px - 1 - m(0, 2), m(1, 0), m(1, 1), m(1, 2)};
    }
    looks.push_back(std::move(look));
  }
  return looks;
}

std::vector<LabelledLook> with_pictures(std::vector<LabelledLook> looks,
                                        const video::FrameSource& frames) {
  constexpr double kRoundingS = 1e-5;
  auto next = looks.begin();
  while (next != looks.end()) {
    throw_if_interrupted();
    const std::optional<video::VideoFrame> frame = frames();
    if (!frame) {
      break;
    }
    for (; next != looks.end() && next->time_s <= frame->time_s + kRoundingS; ++next) {
      next->rgb = frame->picture.rgb(next->view);
    }
  }
  looks.erase(next, looks.end());
  return looks;
}

}  // namespace kinfant::tracking
