#pragma once

#include <deque>
#include <future>

#include "system/worker_pool.h"
#include "tracking/observe/observe_interval.h"
#include "tracking/scene/tracklet.h"

namespace kinfant::tracking {

struct FollowOptions {
  /// Show the network every frame, always in the same crop.
  bool per_frame = false;
  /// How far the body is turned clockwise from head-up, if the user has said so.
  std::optional<double> angle_rad;
  /// Show it more frames than usual, since the infant is hard to follow.
  bool closely = false;
  /// Whether to keep what the network was shown, to adapt it on.
  bool keep_looks = false;
};

/// Follows one body from frame to frame, and records what is seen of it.
///
/// The caller waits for the network to see a few regular keyframes a second, which alone steer the
/// crop. So the intervals between them can be observed in any order, and the result does not
/// depend on the threads' timing.
class Follower {
 public:
  /// Starts on the frame in which the body was sighted. `estimator` must outlive the pool's tasks.
  Follower(const Sighting& sighting, const video::VideoFrame& frame, int frame_index,
           const Estimator& estimator, const FollowOptions& options, system::WorkerPool& pool);

  void follow(const video::VideoFrame& frame);

  [[nodiscard]] const Estimator& estimator() const { return *estimator_; }
  void change(const Estimator& estimator, const FollowOptions& options) {
    estimator_ = &estimator;
    options_ = options;
  }

  /// Whether the network has not seen the body for a while.
  [[nodiscard]] bool lost() const;

  /// Whether it is built like an infant, is seen well and has lately moved a limb.
  [[nodiscard]] bool convincing() const;

  /// The network's last good view of the body, with its recent typical score.
  [[nodiscard]] Sighting sighting() const { return {keyframes_.back(), crop_, typical_score_}; }

  /// See `take_looks`.
  [[nodiscard]] Tracklet take_recent();

  /// Up to the last frame in which the body was seen. Nothing may be called afterwards.
  [[nodiscard]] Tracklet finish();

 private:
  struct Pending {
    std::future<ObservedInterval> result;
    double pixels;  // Of the frames that it holds.
  };

  [[nodiscard]] double now_s() const { return interval_.frames.back().time_s; }
  [[nodiscard]] double build(std::span<const Pose> poses) const;
  [[nodiscard]] bool hard() const;  // Whether the body has lately scored low.
  [[nodiscard]] Look look_now() const;
  void end_interval();
  void collect_oldest();
  void collect_all();
  void take_keyframe(const Pose& pose);
  void steer_by(const Pose& pose, double elapsed_s);

  const Estimator* estimator_;
  FollowOptions options_;
  system::WorkerPool* pool_;

  // Where the body is, smoothed over the regular keyframes.
  Crop crop_;
  Point centre_;

  Interval interval_;  // The one that is being filled.
  int slot_ = -1;      // Of time, in which the last regular keyframe lay.
  std::deque<Pending> pending_;
  Tracklet tracklet_;

  double seen_s_;  // When the last good keyframe was.
  double typical_score_;
  std::vector<Pose> keyframes_;  // The good ones.
};

}  // namespace kinfant::tracking
