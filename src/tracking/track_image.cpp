#include "tracking/track_image.h"

#include <algorithm>

#include "subject/build.h"

namespace kinfant::tracking {
namespace {

/// One picture tells the build only roughly, so looking adult is a handicap and no bar.
double merit(const Sighting& sighting) {
  constexpr double kScorePerBuild = 0.6;
  const double excess =
      subject::build_of(std::span(&sighting.pose, 1), kMinJointScore) - subject::kInfantBuild;
  return sighting.score - (excess > 0 ? kScorePerBuild * excess : 0);
}

}  // namespace

Pose track_image(const video::Picture& picture, const Estimator& estimator,
                 system::WorkerPool& pool) {
  constexpr double kGoodEnough = 0.45;
  std::vector<Sighting> bodies = estimator.search(picture, {}, pool);
  if (std::ranges::none_of(bodies,
                           [](const Sighting& body) { return merit(body) >= kGoodEnough; })) {
    const std::vector<Sighting> more = estimator.search(picture, {.tiles = true}, pool);
    bodies.insert(bodies.end(), more.begin(), more.end());
  }
  return bodies.empty() ? Pose{} : std::ranges::max(bodies, {}, merit).pose;
}

}  // namespace kinfant::tracking
