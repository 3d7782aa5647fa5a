#include "tracking/scene/follower.h"

#include <algorithm>

#include "numeric/statistics.h"
#include "subject/build.h"
#include "tracking/flow/motion_meter.h"
#include "tracking/solve/visibility.h"

namespace kinfant::tracking {
namespace {

constexpr double kKeyframeIntervalS = 0.25;
constexpr std::size_t kMaxIntervalFrames = 24;
constexpr double kMaxPendingPixels = 1.2e8;  // Bounds the memory that waiting frames take.
constexpr std::size_t kMaxPending = 16;
constexpr double kKeptLookS = 0.05;  // At least this far apart.
constexpr double kMinBodyScore = 0.3;
constexpr double kDoubtfulShare = 0.7;  // Of the body's typical score.
constexpr double kLostAfterS = 1.5;
constexpr double kSteeringTimeS = 1.0;
constexpr double kCentringTimeS = 0.4;
constexpr double kMaxTurnRad = to_radians(60);  // Between a keyframe and the crop that it is in.

int slot_at(double time_s) { return static_cast<int>(time_s / kKeyframeIntervalS); }

/// Each slot of time has one keyframe, at a place in it that looks random, so that keyframes leave
/// no line in the spectrum.
double keyframe_time_s(int slot) {
  const double chance = std::fmod(static_cast<double>(slot) * slot * std::numbers::phi, 1);
  return (slot + 0.6 * chance) * kKeyframeIntervalS;
}

double turn_between(double from_rad, double to_rad) {
  return std::remainder(to_rad - from_rad, 2 * std::numbers::pi);
}

/// The trunk's length, or what the rest of the body implies where the trunk is seen end-on.
double body_scale(const Pose& pose) {
  constexpr double kMaxTrunksPerCrop = 5.5;
  return std::max(spine_of(pose).length(), crop_around(pose).height / kMaxTrunksPerCrop);
}

/// Limbs move on before the crop can follow them.
Crop roomy_crop(const Pose& pose) {
  constexpr double kRoom = 1.12;
  Crop crop = crop_around(pose);
  crop.height *= kRoom;
  crop.trunk_px = body_scale(pose);
  return crop;
}

/// The nearest of a coarse set of crops. Each look steers the next, so without this a difference in
/// the last digit, as between two processors, would grow until every pixel shown was another.
Crop snapped(Crop crop) {
  constexpr double kHeightsPerOctave = 24;
  constexpr double kPlacesPerHeight = 64;
  constexpr double kTurnRad = to_radians(3);
  const auto nearest = [](double value, double step) { return step * std::round(value / step); };
  crop.height = std::exp2(nearest(std::log2(crop.height), 1 / kHeightsPerOctave));
  const double step_px = crop.height / kPlacesPerHeight;
  crop.centre = {nearest(crop.centre.x, step_px), nearest(crop.centre.y, step_px)};
  crop.angle_rad = nearest(crop.angle_rad, kTurnRad);
  return crop;
}

}  // namespace

Follower::Follower(const Sighting& sighting, const video::VideoFrame& frame, int frame_index,
                   const Estimator& estimator, const FollowOptions& options,
                   system::WorkerPool& pool)
    : estimator_(&estimator),
      options_(options),
      pool_(&pool),
      crop_(roomy_crop(sighting.pose)),
      centre_(spine_of(sighting.pose).centre()),
      interval_{.frames = {frame}},
      slot_(slot_at(frame.time_s)),
      seen_s_(frame.time_s),
      typical_score_(sighting.score),
      keyframes_({sighting.pose}) {
  crop_.angle_rad = options_.angle_rad.value_or(crop_.angle_rad);
  interval_.first_peaks = look_now().peaks;
  const cv::Size size = frame.picture.size();
  tracklet_ = {.first_crop = crop_,
               .first_frame = frame_index,
               .observations = {{1.0 * size.width, 1.0 * size.height},
                                {{frame.time_s, crop_.trunk_px, true, interval_.first_peaks}}},
               .motion = {{}}};
}

Look Follower::look_now() const {
  const Crop crop = snapped(crop_);
  // The solver averages over keyframes, so they show the network its variants in turn.
  const auto look = [&] {
    return estimator_->look(interval_.frames.back().picture,
                            options_.per_frame ? crop : estimator_->variant(crop, slot_, hard()));
  };
  return pool_->submit(look, system::WorkerPool::Turn::kFirst).get();
}

void Follower::follow(const video::VideoFrame& frame) {
  interval_.frames.push_back(frame);
  // Keyframes go by the video's clock, so that one chance event does not change all that follow.
  const int slot = slot_at(frame.time_s);
  if ((slot != slot_ && frame.time_s >= keyframe_time_s(slot)) || slot > slot_ + 1) {
    slot_ = slot;
    end_interval();
  } else if (interval_.frames.size() > kMaxIntervalFrames) {
    end_interval();
  }
}

void Follower::end_interval() {
  interval_.last_look = look_now();
  const Pose pose = best_pose(interval_.last_look.peaks);
  take_keyframe(pose);
  interval_.crop = snapped(crop_);
  interval_.variant = slot_;
  // What an unsure network is shown now, it may have to learn from.
  const Sureness sureness =
      sureness_in_look(pose, tracklet_.observations.picture_size, crop_.trunk_px);
  interval_.closely = options_.closely || ((options_.keep_looks || hard()) && sureness.unsure > 0);
  interval_.hard = hard();
  interval_.per_frame = options_.per_frame;
  interval_.window =
      snapped(window_around(interval_.window, centre_, crop_.trunk_px, crop_.angle_rad));

  Interval next{.frames = {interval_.frames.back()},
                .first_peaks = interval_.last_look.peaks,
                .window = interval_.window};
  std::vector<video::VideoFrame> earlier = interval_.earlier;
  earlier.insert(earlier.end(), interval_.frames.begin(), interval_.frames.end() - 1);
  std::ranges::copy_if(
      earlier, std::back_inserter(next.earlier),
      [&](const video::VideoFrame& frame) { return now_s() - frame.time_s < kMotionAgeS; });

  const double pixels = 1.0 * interval_.frames.size() * next.frames.front().picture.size().area();
  while (!pending_.empty() && (pending_.size() >= kMaxPending ||
                               pending_.size() * pending_.front().pixels > kMaxPendingPixels)) {
    collect_oldest();
  }
  pending_.push_back({pool_->submit([interval = std::exchange(interval_, std::move(next)),
                                     estimator = estimator_]() mutable {
                        // The task outlives its work, and must not keep the frames.
                        return observe_interval(std::exchange(interval, {}), *estimator);
                      }),
                      pixels});
}

void Follower::collect_oldest() {
  ObservedInterval observed = pending_.front().result.get();
  pending_.pop_front();
  std::ranges::move(observed.observations, std::back_inserter(tracklet_.observations.frames));
  std::ranges::move(observed.motion, std::back_inserter(tracklet_.motion));
  tracklet_.unsteady_frames += observed.unsteady_frames;
  tracklet_.drifting_frames += observed.drifting_frames;
  std::vector<KeptLook>& kept = tracklet_.looks;
  for (KeptLook& look : observed.looks) {
    if (options_.keep_looks && (kept.empty() || look.time_s - kept.back().time_s >= kKeptLookS)) {
      kept.push_back(std::move(look));
    }
  }
}

void Follower::take_keyframe(const Pose& pose) {
  const double score = body_score(pose);
  if (!(score >= kMinBodyScore &&
        std::abs(turn_between(crop_.angle_rad, spine_of(pose).angle_rad())) < kMaxTurnRad)) {
    return;
  }
  const double elapsed_s = std::min(now_s() - seen_s_, kKeyframeIntervalS);
  if (score >= kDoubtfulShare * typical_score_) {
    steer_by(pose, elapsed_s);
  }
  typical_score_ = std::lerp(typical_score_, score, elapsed_s / kSteeringTimeS);
  seen_s_ = now_s();
  keyframes_.push_back(pose);
}

void Follower::steer_by(const Pose& pose, double elapsed_s) {
  const Point shift = elapsed_s / kCentringTimeS * (spine_of(pose).centre() - centre_);
  centre_ = centre_ + shift;
  crop_.centre = crop_.centre + shift;

  const double share = elapsed_s / kSteeringTimeS;
  const Crop wanted = roomy_crop(pose);
  // A limb that shoots out must not leave the crop, so it grows faster than it shrinks.
  const double growth = wanted.height > crop_.height ? 3 * share : share;
  crop_.height = std::lerp(crop_.height, wanted.height, growth);
  crop_.centre = crop_.centre + growth * (wanted.centre - crop_.centre);
  if (!options_.angle_rad) {
    crop_.angle_rad += share * turn_between(crop_.angle_rad, wanted.angle_rad);
  }
  crop_.trunk_px = std::lerp(crop_.trunk_px, wanted.trunk_px, share);
}

double Follower::build(std::span<const Pose> poses) const {
  std::vector<Pose> comparable(poses.begin(), poses.end());
  for (Pose& pose : comparable) {
    pose[Joint::kHead] = estimator_->head_is_crown() ? pose[Joint::kHead] : Keypoint{};
  }
  return subject::build_of(comparable, kMinJointScore);
}

bool Follower::hard() const { return typical_score_ < kEasyBodyScore; }

bool Follower::lost() const { return now_s() - seen_s_ > kLostAfterS; }

bool Follower::convincing() const {
  constexpr std::size_t kRecent = 60;
  constexpr double kGoodScore = 0.45;
  constexpr double kClearReach = 0.25;  // Well above the noise of single keyframes.
  const auto recent = std::span(keyframes_).last(std::min(kRecent, keyframes_.size()));
  return typical_score_ >= kGoodScore && build(recent) < subject::kInfantBuild &&
         subject::reach_of(recent) >= kClearReach;
}

void Follower::collect_all() {
  while (!pending_.empty()) {
    collect_oldest();
  }
  const std::deque<Observation>& frames = tracklet_.observations.frames;
  std::vector<double> scores(keyframes_.size());
  std::ranges::transform(keyframes_, scores.begin(), body_score);
  // Just where a body is found or lost, one keyframe's trunk can be wrong by a quarter.
  std::vector<double> trunks_px(keyframes_.size());
  std::ranges::transform(keyframes_, trunks_px.begin(),
                         [](const Pose& pose) { return spine_of(pose).length(); });
  const std::size_t some = std::min<std::size_t>(16, trunks_px.size());
  const subject::Visit visit = {
      .stretch = {frames.front().time_s, frames.back().time_s},
      .first = {spine_of(keyframes_.front()).centre(),
                numeric::median(std::span(trunks_px).first(some))},
      .last = {centre_, numeric::median(std::span(trunks_px).last(some))}};
  tracklet_.body = {
      .visits = {visit}, .score = numeric::median(scores), .build = build(keyframes_)};
  std::ranges::transform(keyframes_.front(), std::back_inserter(tracklet_.body.first_points),
                         &Keypoint::position);
  tracklet_.last_crop = crop_;
}

Tracklet Follower::take_recent() {
  collect_all();
  return take_looks(tracklet_);
}

Tracklet Follower::finish() {
  if (interval_.frames.size() > 1) {
    end_interval();
  }
  collect_all();
  std::deque<Observation>& frames = tracklet_.observations.frames;
  while (lost() && frames.back().time_s > seen_s_) {
    frames.pop_back();
  }
  tracklet_.motion.resize(frames.size());
  std::erase_if(tracklet_.looks,
                [&](const KeptLook& look) { return look.time_s > frames.back().time_s; });
  tracklet_.body.visits.front().stretch.end_s = frames.back().time_s;
  return std::move(tracklet_);
}

}  // namespace kinfant::tracking
