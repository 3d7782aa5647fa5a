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
  [[nodiscard]] double wait_before_search_s() const;
  void search_if_due(const VideoFrame& frame);
  void welcome(const Sighting& sighting, const VideoFrame& frame);
  void retire_lost_and_doubled();

  /// Keeps its tracklet unless that is too short or scores too low.
  std::list<Follower>::iterator retire(std::list<Follower>::iterator follower,
                                       double min_score = 0);

  const PoseEstimator& estimator_;
  SceneOptions options_;
  std::deque<VideoFrame> waiting_;  // Previewed and not yet followed.
  int frame_index_ = 0;             // Of the oldest of them.
  std::list<Follower> followers_;
  std::vector<Tracklet> tracklets_;

  std::optional<Crop> last_crop_;  // Of the body that was lost last.
  bool occupied_ = false;          // Whether anyone is being followed,
  double changed_s_ = 0;           // and since when that has been as it is.
  bool convinced_ = false;         // Whether an infant was surely among them at the last search.
  double searched_s_ = kMissing;
  int search_count_ = 0;

  WorkerPool pool_;
};

}  // namespace kinfant
