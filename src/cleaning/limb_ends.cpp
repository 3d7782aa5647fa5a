#include "cleaning/limb_ends.h"

#include <algorithm>

#include "cleaning/body_track.h"
#include "cleaning/trunk.h"

namespace kinfant::cleaning {
namespace {

/// The flow of a limb's end, by its place, so that it follows swapped sides and corrections.
PatchMotion end_of(const MotionSample& sample, const PoseTrack& trusted, int frame,
                   const Limb& limb, double trunk_px) {
  constexpr double kReach = 0.25;  // In trunk lengths.
  constexpr double kBeyond = 0.2;  // Of the forearm or shin: where the hand or foot is expected.
  const Point joint = trusted.position(frame, limb.distal);
  const Point middle = trusted.position(frame, limb.middle);
  const Point expected = middle.present() ? joint + kBeyond * (joint - middle) : joint;
  PatchMotion nearest;
  double least_px = kReach * trunk_px;
  for (const PatchMotion& end : sample.limb_ends) {
    if (const double off_px = distance(end.position, expected); off_px < least_px) {
      least_px = off_px;
      nearest = end;
    }
  }
  return nearest;
}

}  // namespace

std::optional<PoseTrack> to_limb_end_track(const MotionSignal& motion, const PoseTrack& trusted) {
  // The summed flow would drift off the limb. It is drawn back too slowly to pass for a step.
  constexpr double kDrawnBackS = 2;
  if (!motion.has_limb_ends()) {
    return std::nullopt;
  }
  const std::vector<double> trunks_px = local_trunk_lengths(trusted);
  PoseTrack ends = trusted;
  for (const Limb& limb : kLimbs) {
    Point place;
    for (int frame = 0, last = 0; frame < trusted.frame_count(); ++frame) {
      const Point joint = trusted.position(frame, limb.distal);
      if (!joint.present()) {
        continue;
      }
      const PatchMotion end =
          end_of(motion.samples.at(frame), trusted, frame, limb, trunks_px[frame]);
      const double step_s = trusted.time_s(frame) - trusted.time_s(last);
      if (!place.present() || step_s > kMaxBridgedS) {
        place = end.position;
      } else if (end.velocity.present()) {
        place = place + step_s * end.velocity;
        place = place + step_s / kDrawnBackS * (end.position - place);
      } else {
        place = place + joint - trusted.position(last, limb.distal);
      }
      ends.at(frame, limb.distal) = end.velocity.present() ? keypoint_at(place, 1) : Keypoint{};
      last = frame;
    }
  }
  return to_body_track(ends);
}

}  // namespace kinfant::cleaning
