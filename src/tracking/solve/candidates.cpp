#include "tracking/solve/candidates.h"

#include <algorithm>

#include "numeric/square.h"
#include "numeric/statistics.h"

namespace kinfant::tracking {
namespace {

// Lengths are in trunks.
constexpr double kErrorAtFullScore = 0.022;
constexpr double kErrorPerWidth = 0.35;
constexpr double kLogWeightPerScore = 8;
constexpr double kShareOfTwinsScore = 0.7;
constexpr double kTaken = 0.12;  // A peak this near to the twin is the twin's.
constexpr double kLogOnTwin = 2;
constexpr double kMinScore = 0.05;

// A bone that points at the camera looks short, so only the longest views tell its length, and it
// may never have been seen at full length.
constexpr double kLongBone = 0.7;
constexpr double kBoneMargin = 1.15;
constexpr double kBoneGive = 0.06;
constexpr double kMaxLogStretch = 10;

/// The joint before this one on its limb, if that has been solved.
std::span<const JointEstimate> parent_of(Joint joint, const Solution& others) {
  for (const Limb& limb : kLimbs) {
    if (joint == limb.middle || joint == limb.distal) {
      return others[joint == limb.middle ? limb.proximal : limb.middle];
    }
  }
  return {};
}

double longest_bone(Joint joint, std::span<const JointEstimate> parent,
                    const Observations& observations) {
  std::vector<double> lengths;
  for (std::size_t frame = 0; frame < parent.size(); ++frame) {
    const Observation& seen = observations.frames[frame];
    for (const Peak& peak : seen.peaks) {
      if (peak.joint == joint && peak.score > kSureJointScore) {
        lengths.push_back(distance(peak.position.point(), parent[frame].keypoint().position()) /
                          seen.trunk_px);
      }
    }
  }
  return std::fmax(kLongBone, kBoneMargin * numeric::quantile(lengths, 0.9));
}

double log_stretch(Point position, const JointEstimate& parent, double longest, double trunk_px) {
  const double excess = distance(position, parent.position) / trunk_px - longest;
  return excess > 0
             ? parent.confidence * std::min(numeric::square(excess / kBoneGive) / 2, kMaxLogStretch)
             : 0;
}

/// From 0 to 1: how nearly a place is the twin's.
double taken_by(const JointEstimate& twin, Point position, double trunk_px) {
  const double apart = distance(position, twin.position) / trunk_px;
  return std::isnan(apart) ? 0 : std::exp(-numeric::square(apart / kTaken) / 2);
}

}  // namespace

std::vector<Candidate> candidates_of(Joint joint, const Observations& observations,
                                     const Solution& others) {
  const Joint twin_joint = opposite(joint);
  const bool twin_known = twin_joint != joint && !others[twin_joint].empty();
  const std::span<const JointEstimate> parent = parent_of(joint, others);
  const double longest = longest_bone(joint, parent, observations);
  std::vector<Candidate> candidates;
  for (int frame = 0; frame < std::ssize(observations.frames); ++frame) {
    const Observation& seen = observations.frames[frame];
    const JointEstimate twin = twin_known ? others[twin_joint][frame] : JointEstimate{};
    for (const Peak& peak : seen.peaks) {
      const bool own = peak.joint == joint;
      if (!own && !(twin_known && peak.joint == twin_joint)) {
        continue;
      }
      const Point position = peak.position.point();
      const double taken = taken_by(twin, position, seen.trunk_px);
      const double score =
          peak.score * (own ? 1 : kShareOfTwinsScore * numeric::square(numeric::square(1 - taken)));
      if (score <= kMinScore) {
        continue;
      }
      const double error_px = kErrorAtFullScore * seen.trunk_px / std::min(score, 1.0);
      const double doubling = own ? kLogOnTwin * taken * twin.confidence : 0;
      const double stretch =
          parent.empty() ? 0 : log_stretch(position, parent[frame], longest, seen.trunk_px);
      candidates.push_back(
          {.frame = frame,
           .position = position,
           .variance = numeric::square(error_px) + numeric::square(kErrorPerWidth * peak.width_px),
           .score = score,
           .log_weight = kLogWeightPerScore * (score - kMinScore) - doubling - stretch});
    }
  }
  return candidates;
}

}  // namespace kinfant::tracking
