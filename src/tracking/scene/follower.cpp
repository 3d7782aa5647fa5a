#include "tracking/scene/follower.h"

#include <algorithm>

#include "numeric/statistics.h"
#include "tracking/fusion/fuse.h"
#include "tracking/network/visible_joints.h"
#include "tracking/scene/build.h"

namespace kinfant {
namespace {

constexpr double kKeyframeIntervalS = 0.25;
constexpr double kMinKeyframeIntervalS = 0.03;
constexpr double kDoubtfulIntervalS = 0.09;
constexpr double kMinBodyScore = 0.3;
constexpr double kDoubtfulShare = 0.7;  // Of the body's typical score.
constexpr double kLostAfterS = 1.5;
constexpr double kSteeringTimeS = 1.0;
constexpr double kMaxTurnRad = to_radians(60);  // Between a keyframe and the crop that it is in.

/// Each slot of time has one keyframe, at a place in it that looks random, so that keyframes leave
/// no line in the spectrum. The slot's end is kept free for the frame to come.
double keyframe_time_s(int slot) {
  const double chance = std::fmod(static_cast<double>(slot) * slot * std::numbers::phi, 1);
  return (slot + 0.8 * chance) * kKeyframeIntervalS;
}

double turn_between(double from_rad, double to_rad) {
  return std::remainder(to_rad - from_rad, 2 * std::numbers::pi);
}

/// Limbs move on before the crop can follow them.
Crop roomy_crop(const Pose& pose) {
  constexpr double kRoom = 1.12;
  Crop crop = crop_around(pose);
  crop.height *= kRoom;
  return crop;
}

/// The trunk's length, or what the rest of the body implies where the trunk is seen end-on.
double scale_of(const Pose& pose) {
  constexpr double kMaxTrunksPerCrop = 5.5;
  return std::max(spine_of(pose).length(), crop_around(pose).height / kMaxTrunksPerCrop);
}

}  // namespace

Follower::Follower(const Sighting& sighting, const VideoFrame& frame, int frame_index,
                   const PoseEstimator& estimator, const FollowOptions& options)
    : estimator_(&estimator),
      options_(options),
      first_frame_(frame_index),
      crop_(roomy_crop(sighting.pose)),
      centre_(spine_of(sighting.pose).centre()),
      trunk_px_(scale_of(sighting.pose)),
      looked_s_(frame.time_s),
      seen_s_(frame.time_s),
      seen_frames_(1),
      typical_score_(sighting.score),
      keyframes_({sighting.pose}),
      kept_s_(frame.time_s) {
  crop_.angle_rad = options_.angle_rad.value_or(crop_.angle_rad);
  advance_flow(frame);
  flow_.anchor(visible_joints(sighting.pose, frame.picture.size(), trunk_px_));
}

Crop Follower::crop_variant(int index) const {
  // The fusion averages over keyframes, so each shows the network another variant.
  return options_.per_frame ? crop_ : estimator_->variant(crop_, index);
}

void Follower::preview(const VideoFrame& frame, WorkerPool& pool) {
  // Keyframes go by the video's clock, so that one chance event does not change all that follow.
  const int slot = static_cast<int>(frame.time_s / kKeyframeIntervalS);
  if (!options_.per_frame && (slot == last_slot_ || frame.time_s < keyframe_time_s(slot))) {
    return;
  }
  last_slot_ = slot;
  scheduled_.push_back({frame.time_s, pool.submit([estimator = estimator_, picture = frame.picture,
                                                   crop = crop_variant(slot)] {
                          return estimator->estimate(picture, crop);
                        })});
}

void Follower::follow(const VideoFrame& frame) {
  advance_flow(frame);
  if (!scheduled_.empty() && scheduled_.front().time_s == frame.time_s) {
    take_keyframe(scheduled_.front().pose.get(), frame.picture.size());
    scheduled_.pop_front();
  } else if (wants_keyframe()) {
    const Crop crop = crop_variant(static_cast<int>(frame.time_s / kMinKeyframeIntervalS));
    take_keyframe(estimator_->estimate(frame.picture, crop), frame.picture.size());
  }
}

void Follower::advance_flow(const VideoFrame& frame) {
  const WindowFrame window = window_.next(frame.picture, centre_, trunk_px_, crop_.angle_rad);
  motion_.push_back(meter_.measure(window, frame.time_s));
  const Point shift = flow_.advance(window, frame.time_s, trunk_px_);
  if (shift.present()) {
    centre_ = centre_ + shift;
    crop_.centre = crop_.centre + shift;
  }
}

bool Follower::wants_keyframe() const {
  const double waited_s = now_s() - looked_s_;
  return options_.per_frame || waited_s > 2 * kKeyframeIntervalS ||
         (doubtful_ && waited_s >= kDoubtfulIntervalS) ||
         (flow_.needs_anchor() && waited_s >= kMinKeyframeIntervalS);
}

void Follower::take_keyframe(const Pose& pose, cv::Size picture) {
  const double score = body_score(pose);
  const bool good =
      score >= kMinBodyScore &&
      std::abs(turn_between(crop_.angle_rad, spine_of(pose).angle_rad())) < kMaxTurnRad;
  doubtful_ = !good || score < kDoubtfulShare * typical_score_;
  looked_s_ = now_s();
  flow_.anchor(good ? visible_joints(pose, picture, trunk_px_) : Pose{});
  if (!good) {
    return;
  }
  const double share = std::min(now_s() - seen_s_, kKeyframeIntervalS) / kSteeringTimeS;
  typical_score_ = std::lerp(typical_score_, score, share);
  if (!doubtful_) {
    steer_by(pose, share);
  }
  seen_s_ = now_s();
  seen_frames_ = motion_.size();
  if (now_s() - kept_s_ >= kKeyframeIntervalS) {
    keyframes_.push_back(pose);
    kept_s_ = now_s();
  }
}

void Follower::steer_by(const Pose& pose, double share) {
  const Crop wanted = roomy_crop(pose);
  // A limb that shoots out must not leave the crop, so it grows faster than it shrinks.
  const double growth = wanted.height > crop_.height ? std::min(1.0, 3 * share) : share;
  crop_.height = std::lerp(crop_.height, wanted.height, growth);
  crop_.centre = crop_.centre + growth * (wanted.centre - crop_.centre);
  if (!options_.angle_rad) {
    crop_.angle_rad += share * turn_between(crop_.angle_rad, wanted.angle_rad);
  }
  centre_ = centre_ + share * (spine_of(pose).centre() - centre_);
  trunk_px_ = std::lerp(trunk_px_, scale_of(pose), share);
  crop_.trunk_px = trunk_px_;
}

double Follower::build(std::span<const Pose> poses) const {
  std::vector<Pose> comparable(poses.begin(), poses.end());
  for (Pose& pose : comparable) {
    pose[Joint::kHead] = estimator_->head_is_crown() ? pose[Joint::kHead] : Keypoint{};
  }
  return build_of(comparable);
}

bool Follower::lost() const { return now_s() - seen_s_ > kLostAfterS; }

bool Follower::convincing() const {
  constexpr std::size_t kRecent = 60;
  constexpr double kGoodScore = 0.45;
  constexpr double kClearReach = 0.25;  // Well above the noise of single keyframes.
  const auto recent = std::span(keyframes_).last(std::min(kRecent, keyframes_.size()));
  return typical_score_ >= kGoodScore && build(recent) < kInfantBuild &&
         reach_of(recent) >= kClearReach;
}

Tracklet Follower::finish() const {
  const Observations& observations = flow_.observations();
  // After the last good keyframe, the flow is believed only if the video ended there.
  const std::size_t count = lost() ? seen_frames_ : observations.size();
  Tracklet tracklet{.unsteady_share = meter_.unsteady_share(),
                    .first_frame = first_frame_,
                    .poses = fuse(observations),
                    .motion = {motion_.begin(), motion_.begin() + count}};
  tracklet.poses.resize(count);

  std::vector<double> scores(keyframes_.size());
  std::ranges::transform(keyframes_, scores.begin(), body_score);
  tracklet.body = {.stretch = {observations.front().time_s, observations[count - 1].time_s},
                   .first_centre = spine_of(keyframes_.front()).centre(),
                   .last_centre = centre_,
                   .trunk_px = observations.front().trunk_px,
                   .score = median(scores),
                   .build = build(keyframes_),
                   .reach = reach_of(tracklet.poses),
                   .first_pose = keyframes_.front()};
  for (std::size_t i = 0; options_.per_frame && i < count; ++i) {
    tracklet.poses[i] = observations[i].anchors();
  }
  return tracklet;
}

}  // namespace kinfant
