#include "tracking/scene/scene_tracker.h"

#include <algorithm>

namespace kinfant {
namespace {

constexpr std::size_t kPreviewFrames = 8;
constexpr std::size_t kMaxFollowers = 4;
constexpr double kMinSightingScore = 0.3;
constexpr double kMinTrackletScore = 0.36;
constexpr double kMinTrunkPx = 16;
constexpr double kMinTrackletS = 0.5;

// While nobody is in view, searches come at a tenth of the time for which that has been so.
constexpr double kShortestWaitS = 0.2;
constexpr double kLongestWaitS = 2;
constexpr int kSearchesPerTiledSearch = 6;
// While those in view may not be the infant, they come at a third of the time since the start.
constexpr double kShortestDoubtS = 2;
constexpr double kLongestDoubtS = 20;

}  // namespace

SceneTracker::SceneTracker(const PoseEstimator& estimator, const SceneOptions& options)
    : estimator_(estimator), options_(options), pool_(options.threads) {}

void SceneTracker::add(VideoFrame frame) {
  for (Follower& follower : followers_) {
    follower.preview(frame, pool_);
  }
  waiting_.push_back(std::move(frame));
  if (waiting_.size() > kPreviewFrames) {
    process_oldest();
  }
}

std::vector<Tracklet> SceneTracker::finish() {
  while (!waiting_.empty()) {
    process_oldest();
  }
  while (!followers_.empty()) {
    retire(followers_.begin());
  }
  return std::move(tracklets_);
}

void SceneTracker::process_oldest() {
  const VideoFrame frame = std::move(waiting_.front());
  waiting_.pop_front();
  for (Follower& follower : followers_) {
    follower.follow(frame);
  }
  retire_lost_and_doubled();
  if (!followers_.empty() || frame_index_ == 0) {
    occupied_s_ = frame.time_s;
  }
  search_if_due(frame);
  ++frame_index_;
}

void SceneTracker::search_if_due(const VideoFrame& frame) {
  const bool empty = followers_.empty();
  const double wait_s =
      empty ? std::clamp((frame.time_s - occupied_s_) / 10, kShortestWaitS, kLongestWaitS)
            : std::clamp(frame.time_s / 3, kShortestDoubtS, kLongestDoubtS);
  if (frame.time_s - searched_s_ < wait_s) {
    return;
  }
  searched_s_ = frame.time_s;
  // Two searches with tiles are made in any case, for a twin or an adult that the first missed.
  if (search_count_ >= 2 && std::ranges::any_of(followers_, &Follower::convincing)) {
    return;
  }
  SearchOptions search{.tiles = !empty || search_count_ % kSearchesPerTiledSearch == 0,
                       .near = options_.subject,
                       .angle_rad = options_.follow.angle_rad};
  ++search_count_;
  if (last_crop_) {
    search.hints.push_back(*last_crop_);
  }
  for (const Sighting& sighting : find_bodies(frame.picture, estimator_, search, pool_)) {
    if (sighting.score >= kMinSightingScore && spine_of(sighting.pose).length() >= kMinTrunkPx) {
      welcome(sighting, frame);
    }
  }
}

void SceneTracker::welcome(const Sighting& sighting, const VideoFrame& frame) {
  const auto known = std::ranges::find_if(followers_, [&](const Follower& follower) {
    return same_body(follower.sighting().pose, sighting.pose);
  });
  if (known != followers_.end()) {
    // A follower can have the body the wrong way round, and then sees it poorly.
    const Sighting old = known->sighting();
    if (sighting.score < old.score ||
        dot(spine_of(old.pose).up(), spine_of(sighting.pose).up()) > 0) {
      return;
    }
    followers_.erase(known);
  }
  if (followers_.size() < kMaxFollowers) {
    Follower& follower =
        followers_.emplace_back(sighting, frame, frame_index_, estimator_, options_.follow);
    for (const VideoFrame& later : waiting_) {
      follower.preview(later, pool_);
    }
  }
}

void SceneTracker::retire_lost_and_doubled() {
  for (auto follower = followers_.begin(); follower != followers_.end();) {
    const bool doubled = std::any_of(followers_.begin(), follower, [&](const Follower& older) {
      return same_body(older.sighting().pose, follower->sighting().pose);
    });
    follower = doubled || follower->lost() ? retire(follower) : std::next(follower);
  }
}

std::list<Follower>::iterator SceneTracker::retire(std::list<Follower>::iterator follower) {
  Tracklet tracklet = follower->finish();
  const BodySummary& body = tracklet.body;
  const bool cut_off = waiting_.empty() && !follower->lost();
  if (body.score >= kMinTrackletScore && (cut_off || body.stretch.duration_s() >= kMinTrackletS)) {
    last_crop_ = follower->sighting().crop;
    tracklets_.push_back(std::move(tracklet));
  }
  return followers_.erase(follower);
}

}  // namespace kinfant
