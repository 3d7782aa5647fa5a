#include "tracking/scene/scene_tracker.h"

#include <algorithm>

#include "system/cores.h"
#include "tracking/network/search.h"

namespace kinfant::tracking {
namespace {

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
constexpr double kShortestSearchIntervalS = 1;
constexpr double kLongestDoubtfulWaitS = 20;  // Where nobody in view is surely an infant.
constexpr double kLongestSearchIntervalS = 60;

// By how much a sighting must beat a follower that has the same body the other way round.
constexpr double kClearlyBetter = 0.1;

constexpr double kSamePlaceTrunks = 1;
constexpr double kSameSizeRatio = 1.6;

}  // namespace

SceneTracker::SceneTracker(const Estimator& estimator, const SceneOptions& options)
    : estimator_(estimator), options_(options), pool_(system::share_threads(options.threads)) {}

void SceneTracker::add(const video::VideoFrame& frame, int frame_index) {
  if (frame.after_cut && !followers_.empty()) {
    while (!followers_.empty()) {
      retire(followers_.begin(), kMinTrackletS);
    }
    searched_s_ = kMissing;
  }
  for (Follower& follower : followers_) {
    follower.follow(frame);
  }
  retire_lost_and_doubled();
  if (std::isnan(changed_s_) || followers_.empty() == occupied_) {
    occupied_ = !followers_.empty();
    changed_s_ = frame.time_s;
  }
  if (frame.time_s - searched_s_ < wait_before_search_s()) {
    return;
  }
  for (const Sighting& sighting : search(frame)) {
    if (sighting.score >= kMinSightingScore && spine_of(sighting.pose).length() >= kMinTrunkPx) {
      start_following(sighting, frame, frame_index);
    }
  }
}

void SceneTracker::settle_on(const AdaptedEstimator& adapted) {
  adapted_ = adapted;
  options_.follow.keep_looks = false;
  for (Follower& follower : followers_) {
    const Estimator& estimator = estimator_for(follower.sighting().crop);
    follower.change(estimator, options_for(estimator));
  }
}

FollowOptions SceneTracker::options_for(const Estimator& estimator) const {
  FollowOptions options = options_.follow;
  options.closely = &estimator == adapted_.estimator;
  return options;
}

std::vector<Tracklet> SceneTracker::take_recent() {
  std::vector<Tracklet> recent;
  for (Tracklet& tracklet : tracklets_) {
    if (!tracklet.looks.empty()) {
      recent.push_back(take_looks(tracklet));
    }
  }
  for (Follower& follower : followers_) {
    if (Tracklet tracklet = follower.take_recent();
        !tracklet.looks.empty() && tracklet.body.score >= kMinTrackletScore) {
      recent.push_back(std::move(tracklet));
    }
  }
  return recent;
}

std::vector<Tracklet> SceneTracker::finish() {
  while (!followers_.empty()) {
    retire(followers_.begin(), followers_.front().lost() ? kMinTrackletS : 0);
  }
  for (Tracklet& tracklet : tracklets_) {
    tracklet.looks.clear();
  }
  return std::move(tracklets_);
}

double SceneTracker::wait_before_search_s() const {
  const double unchanged_s = searched_s_ - changed_s_;
  if (followers_.empty()) {
    return std::clamp(unchanged_s / 10, kShortestWaitS, kLongestWaitS);
  }
  return convinced_ ? std::clamp(3 * unchanged_s, kShortestSearchIntervalS, kLongestSearchIntervalS)
                    : std::clamp(unchanged_s, kShortestSearchIntervalS, kLongestDoubtfulWaitS);
}

std::vector<Sighting> SceneTracker::search(const video::VideoFrame& frame) {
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
  // Where only known infants have moved, a search would find what the last one did.
  if (convinced_ && search.ignored.size() == followers_.size() && searched_ &&
      searched_->unchanged_in(frame.picture, search.ignored)) {
    return {};
  }
  if (last_crop_) {
    search.hints.push_back(*last_crop_);
  }
  std::vector<Sighting> sightings = search_adapted_places(frame.picture);
  for (const Sighting& sighting : sightings) {
    search.ignored.push_back(sighting.pose);
  }
  std::ranges::copy(estimator_.search(frame.picture, search, pool_), std::back_inserter(sightings));
  if (search.tiles) {
    std::ranges::transform(sightings, std::back_inserter(search.ignored), &Sighting::pose);
    searched_.emplace(frame.picture, search.ignored);
  }
  return sightings;
}

/// The stock estimator may not know the infant where the adapted one does. That one must be sure.
std::vector<Sighting> SceneTracker::search_adapted_places(const video::Picture& picture) {
  const auto adapted = [&](const Follower& follower) {
    return &follower.estimator() == adapted_.estimator;
  };
  if (adapted_.places.empty() || std::ranges::any_of(followers_, adapted)) {
    return {};
  }
  const auto look_in = [&](const Crop& crop) {
    const Pose pose =
        pool_.submit([&] { return adapted_.estimator->estimate(picture, crop); }).get();
    return Sighting{pose, crop, body_score(pose)};
  };
  const Sighting best = std::ranges::max(look_in(adapted_.places.front()),
                                         look_in(adapted_.places.back()), {}, &Sighting::score);
  return best.score >= kSureJointScore ? std::vector{best} : std::vector<Sighting>();
}

const Estimator& SceneTracker::estimator_for(const Crop& crop) const {
  const auto here = [&](const Crop& place) {
    return distance(crop.centre, place.centre) < kSamePlaceTrunks * place.trunk_px &&
           std::max(crop.height / place.height, place.height / crop.height) < kSameSizeRatio;
  };
  return std::ranges::any_of(adapted_.places, here) ? *adapted_.estimator : estimator_;
}

void SceneTracker::start_following(const Sighting& sighting, const video::VideoFrame& frame,
                                   int frame_index) {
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
    retire(known, kMinTrackletS, sighting.score - kClearlyBetter);
  }
  if (followers_.size() < kMaxFollowers) {
    const Estimator& estimator = estimator_for(sighting.crop);
    followers_.emplace_back(sighting, frame, frame_index, estimator, options_for(estimator), pool_);
  }
}

void SceneTracker::retire_lost_and_doubled() {
  for (auto follower = followers_.begin(); follower != followers_.end();) {
    const bool doubled = std::any_of(followers_.begin(), follower, [&](const Follower& older) {
      return same_body(older.sighting().pose, follower->sighting().pose);
    });
    follower = doubled || follower->lost() ? retire(follower, kMinTrackletS) : std::next(follower);
  }
}

std::list<Follower>::iterator SceneTracker::retire(std::list<Follower>::iterator follower,
                                                   double min_s, double min_score) {
  const bool adapted = &follower->estimator() == adapted_.estimator;
  Tracklet tracklet = follower->finish();
  const subject::Person& body = tracklet.body;
  if (body.score >= std::max(min_score, kMinTrackletScore) &&
      body.stretch().duration_s() >= min_s) {
    last_crop_ = tracklet.last_crop;
    if (adapted) {
      adapted_.places.push_back(tracklet.last_crop);
    }
    tracklets_.push_back(std::move(tracklet));
  }
  return followers_.erase(follower);
}

}  // namespace kinfant::tracking
