#include "tracking/fusion/fuse.h"

#include <algorithm>

#include "numeric/statistics.h"
#include "tracking/fusion/fuse_joint.h"

namespace kinfant {
namespace {

/// The joint next to this one on the way to the trunk, if it is on a limb.
std::optional<Joint> parent_of(Joint joint) {
  for (const Limb& limb : kLimbs) {
    if (joint == limb.middle || joint == limb.distal) {
      return joint == limb.middle ? limb.proximal : limb.middle;
    }
  }
  return std::nullopt;
}

/// In trunks. A bone that points at the camera looks short, so only the longest views tell its
/// length, and it may never have been seen at full length.
double longest_plausible(const Observations& observations, Joint parent, Joint joint) {
  constexpr double kLongInfantBone = 0.8;
  constexpr double kMargin = 1.3;
  std::vector<double> lengths;
  for (const Observation& seen : observations) {
    lengths.push_back(
        distance(seen.anchors()[parent].position(), seen.anchors()[joint].position()) /
        seen.trunk_px);
  }
  return std::fmax(kLongInfantBone, kMargin * quantile(lengths, 0.85));
}

}  // namespace

std::vector<Pose> fuse(const Observations& observations) {
  std::vector<Pose> poses(observations.size());
  std::vector<JointSample> samples(observations.size());
  // `Joint` lists each parent before its child.
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    const std::optional<Joint> parent = parent_of(joint);
    const double longest = parent ? longest_plausible(observations, *parent, joint) : kMissing;
    const auto if_plausible = [&](std::size_t frame, const Keypoint& keypoint) {
      const bool too_far =
          parent && distance(poses[frame][*parent].position(), keypoint.position()) >
                        longest * observations[frame].trunk_px;
      return too_far ? Keypoint{} : keypoint;
    };

    for (std::size_t frame = 0; frame < samples.size(); ++frame) {
      const Observation& seen = observations[frame];
      samples[frame] = {seen.time_s, seen.trunk_px, if_plausible(frame, seen.anchors()[joint]),
                        seen.step(index)};
    }
    const std::vector<Keypoint> path = fuse_joint(samples);
    for (std::size_t frame = 0; frame < path.size(); ++frame) {
      poses[frame][joint] = if_plausible(frame, path[frame]);
    }
  }
  return poses;
}

}  // namespace kinfant
