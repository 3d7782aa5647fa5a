#include "core/body_parts.h"

#include <algorithm>

#include "core/words.h"

namespace kinfant {

Skeleton parts_skeleton() { return Skeleton({kBodyParts.begin(), kBodyParts.end()}); }

bool has_parts_only(const Skeleton& skeleton) {
  return !std::ranges::all_of(kLimbJoints, [&](Joint joint) { return skeleton.has(joint); }) &&
         std::ranges::all_of(
             kBodyParts, [&](std::string_view name) { return skeleton.find(name).has_value(); });
}

PartPoints part_centres(const PoseTrack& track, int frame) {
  PartPoints parts;
  if (has_parts_only(track.skeleton())) {
    std::ranges::transform(kBodyParts, parts.begin(), [&](std::string_view name) {
      return track.at(frame, *track.skeleton().find(name)).position();
    });
    return parts;
  }
  const auto at = [&](Joint joint) { return track.position(frame, joint); };
  Point head_sum{0, 0};
  double head_count = 0;
  for (const Joint joint : kHeadJoints) {
    if (at(joint).present()) {
      head_sum = head_sum + at(joint);
      ++head_count;
    }
  }
  parts[kHeadPart] = head_count > 0 ? head_sum / head_count : Point{};
  parts[kTrunkPart] = midpoint(midpoint(at(Joint::kLeftShoulder), at(Joint::kRightShoulder)),
                               midpoint(at(Joint::kLeftHip), at(Joint::kRightHip)));
  std::ranges::transform(kLimbs, parts.begin() + kFirstLimbPart, [&](const Limb& limb) {
    return midpoint(at(limb.middle), midpoint(at(limb.proximal), at(limb.distal)));
  });
  return parts;
}

std::string part_in_words(int part) { return name_in_words(kBodyParts[part]); }

}  // namespace kinfant
