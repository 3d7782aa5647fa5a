#include "sharing/infant_place.h"

#include <algorithm>

#include "core/body_segments.h"
#include "numeric/statistics.h"

namespace kinfant::sharing {
namespace {

// In trunk lengths. An infant's head is about 0.8 from chin to crown.
constexpr double kHeadRadius = 0.62;
constexpr double kRoomAroundHeadPoint = 0.3;
constexpr double kMaxHeadOffset = 0.6;
// What shows is no thicker than the body, since anything may lie beside it.
constexpr double kTrunkRadius = 0.14;  // Around the shoulders and hips.
constexpr double kArmRadius = 0.11;
constexpr double kLegRadius = 0.14;
constexpr double kHandOrFootLength = 0.15;  // From the last joint to the centre of its round end.
// A part's centre says less: the head's is that of its flow, and a limb's lies near its middle.
constexpr double kHeadSegmentRadius = 0.72;
constexpr double kTrunkSegmentRadius = 0.35;

// The trunk is at least this many times as long as the shoulders are wide, unless it is filmed from
// the feet, which shortens it and not the head.
constexpr double kTrunkPerShoulders = 1.2;

double trunk_px_in(const PoseTrack& track, int frame) {
  const SegmentPoints parts = segment_centres(track, frame);
  if (has_segments_only(track.skeleton())) {
    return distance(parts[kHeadSegment], parts[kTrunkSegment]) / kHeadToTrunk;
  }
  return std::max(2 * distance(track.middle(frame, Joint::kLeftShoulder), parts[kTrunkSegment]),
                  kTrunkPerShoulders * distance(track.position(frame, Joint::kLeftShoulder),
                                                track.position(frame, Joint::kRightShoulder)));
}

InfantPlace place_of_segments(const SegmentPoints& parts, double trunk_px) {
  InfantPlace place{.head = {parts[kHeadSegment], kHeadSegmentRadius * trunk_px},
                    .trunk_centre = parts[kTrunkSegment],
                    .trunk_px = trunk_px};
  for (int part = kTrunkSegment; part < kSegmentCount; ++part) {
    if (parts[part].present()) {
      place.body.push_back(
          {{parts[part], (part == kTrunkSegment ? kTrunkSegmentRadius : kLegRadius) * trunk_px}});
    }
  }
  return place;
}

std::vector<std::vector<Disc>> trunk_and_limbs(const PoseTrack& track, int frame, double trunk_px) {
  std::vector<std::vector<Disc>> pieces(1);
  for (const Limb& limb : kLimbs) {
    const double radius = (limb.name.ends_with("leg") ? kLegRadius : kArmRadius) * trunk_px;
    const Point root = track.position(frame, limb.proximal);
    const Point middle = track.position(frame, limb.middle);
    const Point end = track.position(frame, limb.distal);
    const Point tip = end + kHandOrFootLength * trunk_px / distance(middle, end) * (end - middle);
    if (root.present()) {
      pieces.front().push_back({root, kTrunkRadius * trunk_px});
    }
    for (const auto& [from, to] : {std::pair(root, middle), std::pair(middle, tip)}) {
      if (from.present() && to.present()) {
        pieces.push_back({{from, radius}, {to, radius}});
      }
    }
  }
  return pieces;
}

std::optional<InfantPlace> place_of_joints(const PoseTrack& track, int frame, double trunk_px) {
  const SegmentPoints parts = segment_centres(track, frame);
  const Point up = track.middle(frame, Joint::kLeftShoulder) - parts[kTrunkSegment];
  const Point expected =
      parts[kTrunkSegment] + up + (kHeadToTrunk - 0.5) * trunk_px / norm(up) * up;
  if (!(distance(parts[kHeadSegment], expected) <= kMaxHeadOffset * trunk_px)) {
    return std::nullopt;
  }
  InfantPlace place{.head = {midpoint(parts[kHeadSegment], expected), kHeadRadius * trunk_px},
                    .trunk_centre = parts[kTrunkSegment],
                    .trunk_px = trunk_px};
  for (const Joint joint : kHeadJoints) {
    const double away_px = distance(track.position(frame, joint), place.head.centre);
    place.head.radius = std::fmax(place.head.radius, away_px + kRoomAroundHeadPoint * trunk_px);
  }
  place.body = trunk_and_limbs(track, frame, trunk_px);
  return place;
}

}  // namespace

InfantPlaces places_of(const PoseTrack& trusted) {
  std::vector<double> trunks_px(trusted.frame_count());
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    trunks_px[frame] = trunk_px_in(trusted, frame);
  }
  const double usual_px = numeric::median(trunks_px);
  InfantPlaces places(trusted.frame_count());
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    if (trunks_px[frame] > 0) {
      // A trunk that the tracker has shrunk must not shrink the cover.
      const double trunk_px = std::max(trunks_px[frame], usual_px);
      places[frame] = has_segments_only(trusted.skeleton())
                          ? place_of_segments(segment_centres(trusted, frame), trunk_px)
                          : place_of_joints(trusted, frame, trunk_px);
    }
  }
  return places;
}

}  // namespace kinfant::sharing
