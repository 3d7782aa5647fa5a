#include "core/body_segments.h"

#include <algorithm>

#include "core/words.h"

namespace kinfant {

Skeleton segments_skeleton() { return Skeleton({kBodySegments.begin(), kBodySegments.end()}); }

bool has_segments_only(const Skeleton& skeleton) {
  return !std::ranges::all_of(kLimbJoints, [&](Joint joint) { return skeleton.has(joint); }) &&
         std::ranges::all_of(
             kBodySegments, [&](std::string_view name) { return skeleton.find(name).has_value(); });
}

SegmentPoints segment_centres(const PoseTrack& track, int frame) {
  SegmentPoints segments;
  if (has_segments_only(track.skeleton())) {
    std::ranges::transform(kBodySegments, segments.begin(), [&](std::string_view name) {
      return track.at(frame, *track.skeleton().find(name)).position();
    });
    return segments;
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
  segments[kHeadSegment] = head_count > 0 ? head_sum / head_count : Point{};
  segments[kTrunkSegment] = midpoint(midpoint(at(Joint::kLeftShoulder), at(Joint::kRightShoulder)),
                                     midpoint(at(Joint::kLeftHip), at(Joint::kRightHip)));
  std::ranges::transform(kLimbs, segments.begin() + kFirstLimbSegment, [&](const Limb& limb) {
    return midpoint(at(limb.middle), midpoint(at(limb.proximal), at(limb.distal)));
  });
  return segments;
}

std::string segment_in_words(int segment) { return name_in_words(kBodySegments[segment]); }

}  // namespace kinfant
