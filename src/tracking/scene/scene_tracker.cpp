#include "tracking/scene/scene_tracker.h"

#include <algorithm>

#include "tracking/network/search.h"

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
// While someone is, searches for others come ever more rarely from when that began.
constexpr double kShortestCompanyWaitS = 1;
constexpr double kLongestDoubtfulWaitS = 20;  // Where nobody in view is surely an infant.
constexpr double kLongestCompanyWaitS = 60;

// By how much a sighting must beat a follower that has the same body the other way round.
constexpr double kClearlyBetter = 0.1;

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
  if (frame_index_ == 0 || followers_.empty() == occupied_) {
    occupied_ = !followers_.empty();
    changed_s_ = frame.time_s;
  }
  search_if_due(frame);
  ++frame_index_;
}

double SceneTracker::wait_before_search_s() const {
  const double unchanged_s = searched_s_ - changed_s_;
  if (followers_.empty()) {
    return std::clamp(unchanged_s / 10, kShortestWaitS, kLongestWaitS);
  }
  return convinced_ ? std::clamp(3 * unchanged_s, kShortestCompanyWaitS, kLongestCompanyWaitS)
                    : std::clamp(unchanged_s, kShortestCompanyWaitS, kLongestDoubtfulWaitS);
}

void SceneTracker::search_if_due(const VideoFrame& frame) {
  if (frame.time_s - searched_s_ < wait_before_search_s()) {
    return;
  }
  searched_s_ = frame.time_s;
  SearchOptions search{.tiles = !followers_.empty() || search_count_ % kSearchesPerTiledSearch == 0,
                       .near = options_.subject,
                       .angle_rad = options_.follow.angle_rad};
  ++search_count_;
  for (const Follower& follower : followers_) {
    if (follower.convincing()) {
      search.ignored.push_back(follower.sighting().pose);
    }
  }
  convinced_ = !search.ignored.empty();
  if (last_crop_) {
    search.hints.push_back(*last_crop_);
  }
  for (const Sighting& sighting : estimator_.search(frame.picture, search, pool_)) {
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
    if (sighting.score < old.score + kClearlyBetter ||
        dot(spine_of(old.pose).up(), spine_of(sighting.pose).up()) > 0) {
      return;
    }
    retire(known, sighting.score - kClearlyBetter);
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

std::list<Follower>::iterator SceneTracker::retire(std::list<Follower>::iterator follower,
                                                   double min_score) {
  Tracklet tracklet = follower->finish();
  const BodySummary& body = tracklet.body;
  const bool cut_off = waiting_.empty() && !follower->lost();
  if (body.score >= std::max(min_score, kMinTrackletScore) &&
      (cut_off || body.stretch.duration_s() >= kMinTrackletS)) {
    last_crop_ = follower->sighting().crop;
    tracklets_.push_back(std::move(tracklet));
  }
  return followers_.erase(follower);
}

}  // namespace kinfant
