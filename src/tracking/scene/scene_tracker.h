#pragma once

#include <list>

#include "tracking/scene/backdrop.h"
#include "tracking/scene/follower.h"

namespace kinfant::tracking {

struct SceneOptions {
  FollowOptions follow;
  std::optional<Point> subject;  // A point on the infant, to look around.
  int threads = 1;               // With those of the decoder.
};

/// An estimator that knows one infant, and is trusted with no other body.
struct AdaptedEstimator {
  const Estimator* estimator = nullptr;
  std::vector<Crop> places;  // Where that infant has lain.
};

/// Finds the bodies in a video and follows each of them, without yet deciding which is the infant.
class SceneTracker {
 public:
  SceneTracker(const Estimator& estimator, const SceneOptions& options);

  /// Takes the frames in order.
  void add(const video::VideoFrame& frame, int frame_index);

  /// From now on no looks are kept, and a body in one of these places gets this estimator, which
  /// must outlive the tracker.
  void settle_on(const AdaptedEstimator& adapted);

  /// The bodies as they were seen since the last call, with the looks that were kept of them.
  [[nodiscard]] std::vector<Tracklet> take_recent();

  /// Every body that was seen clearly enough.
  [[nodiscard]] std::vector<Tracklet> finish();

 private:
  [[nodiscard]] double wait_before_search_s() const;
  [[nodiscard]] std::vector<Sighting> search(const video::VideoFrame& frame);
  [[nodiscard]] std::vector<Sighting> search_adapted_places(const video::Picture& picture);
  [[nodiscard]] const Estimator& estimator_for(const Crop& crop) const;
  [[nodiscard]] FollowOptions options_for(const Estimator& estimator) const;
  void start_following(const Sighting& sighting, const video::VideoFrame& frame, int frame_index);
  void retire_lost_and_doubled();

  /// Keeps its tracklet unless that is shorter than `min_s` or scores too low.
  std::list<Follower>::iterator retire(std::list<Follower>::iterator follower, double min_s,
                                       double min_score = 0);

  const Estimator& estimator_;
  SceneOptions options_;
  AdaptedEstimator adapted_;
  std::list<Follower> followers_;
  std::vector<Tracklet> tracklets_;

  std::optional<Crop> last_crop_;  // Of the body that was lost last.
  bool occupied_ = false;          // Whether anyone is being followed,
  double changed_s_ = kMissing;    // and since when that has been as it is.
  bool convinced_ = false;         // Whether an infant was surely among them at the last search.
  double searched_s_ = kMissing;
  std::optional<Backdrop> searched_;  // At the last search in tiles.
  int search_count_ = 0;

  system::WorkerPool pool_;
};

}  // namespace kinfant::tracking
