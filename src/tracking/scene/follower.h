#pragma once

#include <deque>
#include <future>

#include "core/worker_pool.h"
#include "tracking/flow/body_window.h"
#include "tracking/flow/motion_meter.h"
#include "tracking/fusion/anchored_flow.h"
#include "tracking/pose_estimator.h"
#include "tracking/scene/tracklet.h"
#include "video/video_reader.h"

namespace kinfant {

struct FollowOptions {
  /// Run the network on every frame and keep its joints as they are, without the flow.
  bool per_frame = false;
  /// How far the body is turned clockwise from head-up, if the user has said so.
  std::optional<double> angle_rad;
};

/// Follows one body from frame to frame, with the network on keyframes and flow between them.
///
/// Each frame goes to `preview` some frames before it goes to `follow`, so that the network can
/// work on it meanwhile. That distance is fixed, so results do not depend on the threads' timing.
class Follower {
 public:
  /// Starts on the frame in which the body was sighted. `estimator` must outlive the pool's tasks.
  Follower(const Sighting& sighting, const VideoFrame& frame, int frame_index,
           const PoseEstimator& estimator, const FollowOptions& options);

  void preview(const VideoFrame& frame, WorkerPool& pool);
  void follow(const VideoFrame& frame);

  /// Whether the network has not seen the body for a while.
  [[nodiscard]] bool lost() const;

  /// Whether it is built like an infant, is seen well and has lately moved a limb.
  [[nodiscard]] bool convincing() const;

  /// The network's last good view of the body, with its recent typical score.
  [[nodiscard]] Sighting sighting() const { return {keyframes_.back(), crop_, typical_score_}; }

  /// Up to the last frame in which the body was seen.
  [[nodiscard]] Tracklet finish() const;

 private:
  struct Scheduled {
    double time_s;
    std::future<Pose> pose;
  };

  [[nodiscard]] double now_s() const { return flow_.observations().back().time_s; }
  [[nodiscard]] Crop crop_variant(int index) const;
  [[nodiscard]] bool wants_keyframe() const;
  [[nodiscard]] double build(std::span<const Pose> poses) const;
  void advance_flow(const VideoFrame& frame);
  void take_keyframe(const Pose& pose, cv::Size picture);
  void steer_by(const Pose& pose, double share);

  const PoseEstimator* estimator_;
  FollowOptions options_;
  int first_frame_;

  // Where the body is, smoothed over keyframes and carried along by the flow between them.
  Crop crop_;
  Point centre_;
  double trunk_px_;

  BodyWindow window_;
  AnchoredFlow flow_;
  MotionMeter meter_;
  std::vector<MotionSample> motion_;

  std::deque<Scheduled> scheduled_;
  int last_slot_ = -1;
  double looked_s_ = 0;    // When the last keyframe was,
  bool doubtful_ = false;  // and whether it was a poor one.
  double seen_s_ = 0;      // When the last good one was.
  std::size_t seen_frames_ = 0;
  double typical_score_;
  std::vector<Pose> keyframes_;  // A few good ones a second.
  double kept_s_ = 0;
};

}  // namespace kinfant
