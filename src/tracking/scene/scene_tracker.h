#pragma once

#include <deque>
#include <list>

#include "tracking/scene/follower.h"

namespace kinfant {

struct SceneOptions {
  FollowOptions follow;
  std::optional<Point> subject;  // A point on the infant, to look around.
  int threads = 1;
};

/// Finds the bodies in a video and follows each of them, without yet deciding which is the infant.
class SceneTracker {
 public:
  SceneTracker(const PoseEstimator& estimator, const SceneOptions& options);

  /// Takes the frames in order.
  void add(VideoFrame frame);

  /// Every body that was seen clearly enough, with `first_frame` counted from the first added.
  [[nodiscard]] std::vector<Tracklet> finish();

 private:
  void process_oldest();
  void search_if_due(const VideoFrame& frame);
  void welcome(const Sighting& sighting, const VideoFrame& frame);
  void retire_lost_and_doubled();
  std::list<Follower>::iterator retire(std::list<Follower>::iterator follower);

  const PoseEstimator& estimator_;
  SceneOptions options_;
  std::deque<VideoFrame> waiting_;  // Previewed and not yet followed.
  int frame_index_ = 0;             // Of the oldest of them.
  std::list<Follower> followers_;
  std::vector<Tracklet> tracklets_;

  std::optional<Crop> last_crop_;  // Of the body that was lost last.
  double occupied_s_ = kMissing;   // When anyone was last being followed.
  double searched_s_ = kMissing;
  int search_count_ = 0;

  WorkerPool pool_;
};

}  // namespace kinfant
