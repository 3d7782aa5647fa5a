#include "sharing/second_look.h"

#include <algorithm>
#include <atomic>

#include "core/body_segments.h"
#include "tracking/network/search.h"

namespace kinfant::sharing {
namespace {

constexpr double kMinBodyScore = 0.3;  // Bedding and cables score up to about 0.2.
constexpr double kMinFaceScore = 0.6;
constexpr double kMaxTrunksAway = 0.5;

/// Passes every crop on to the network, and notes whether it saw a face outside the cover in any.
/// That finds someone who leans in, and has no body in the picture for a search to return.
class FaceWatcher : public tracking::Estimator {
 public:
  FaceWatcher(const tracking::Estimator& estimator, Disc cover)
      : estimator_(estimator), cover_(cover) {}

  [[nodiscard]] Pose estimate(const video::Picture& picture,
                              const tracking::Crop& crop) const override {
    const Pose pose = estimator_.estimate(picture, crop);
    const auto exposed = [&](Joint joint) {
      return pose[joint].confidence >= kMinFaceScore && !cover_.contains(pose[joint].position());
    };
    if (std::ranges::all_of(std::array{Joint::kNose, Joint::kLeftEye, Joint::kRightEye}, exposed)) {
      saw_a_face_ = true;
    }
    return pose;
  }

  [[nodiscard]] Skeleton skeleton() const override { return estimator_.skeleton(); }
  [[nodiscard]] bool saw_a_face() const { return saw_a_face_; }

 private:
  const tracking::Estimator& estimator_;
  Disc cover_;
  mutable std::atomic<bool> saw_a_face_ = false;
};

bool lies_at(const Pose& pose, const InfantPlace& place) {
  return distance(spine_of(pose).centre(), place.trunk_centre) <= kMaxTrunksAway * place.trunk_px;
}

std::optional<Pose> find_again(const video::Picture& picture, const InfantPlace& place,
                               const tracking::Estimator& estimator) {
  constexpr int kTries = 4;
  constexpr double kCropTrunks = 3.8;
  const Spine towards_head{place.trunk_centre, place.head.centre};
  const tracking::Crop crop{place.trunk_centre, kCropTrunks * place.trunk_px,
                            towards_head.angle_rad()};
  for (int variant = 0; variant < kTries; ++variant) {
    const Pose pose = estimator.estimate(picture, tracking::vary(crop, variant));
    const Spine spine = spine_of(pose);
    if (body_score(pose) >= kMinBodyScore && lies_at(pose, place) &&
        place.head.contains(spine.centre() + kHeadToTrunk * spine.up())) {
      return pose;
    }
  }
  return std::nullopt;
}

}  // namespace

Sight second_look(const video::Picture& picture, const InfantPlace& place,
                  const tracking::Estimator& estimator, system::WorkerPool& pool) {
  const FaceWatcher watcher(estimator, place.head);
  const std::optional<Pose> infant = find_again(picture, place, watcher);
  tracking::SearchOptions search{.tiles = true};
  if (infant) {
    search.ignored.push_back(*infant);
  }
  const auto is_another = [&place](const tracking::Sighting& body) {
    return body.score >= kMinBodyScore && !lies_at(body.pose, place);
  };
  if (std::ranges::any_of(tracking::find_bodies(picture, watcher, search, pool), is_another) ||
      watcher.saw_a_face()) {
    return Sight::kSomeoneElse;
  }
  return infant ? Sight::kInfantAlone : Sight::kUnconfirmed;
}

}  // namespace kinfant::sharing
