#include "tracking/fusion/anchored_flow.h"

#include <algorithm>

namespace kinfant {
namespace {

// Lengths are in trunks.
constexpr double kOnJoint = 0.08;     // An anchor this near leaves the patch where it is.
constexpr double kNearJoint = 0.2;    // One this near draws it closer; one further off disputes it.
constexpr double kShakyDrift = 0.04;  // After this much, a dispute goes to the network at once.
constexpr double kMaxUncheckedDrift = 0.04;
constexpr int kDissentsToOverrule = 3;
constexpr double kScoreWorthChecking = 0.45;  // A weaker dissent waits for the next keyframe.
constexpr double kMaxMendableGap = 0.4;
// A patch that the network has not confirmed for this long asks for no more keyframes.
constexpr double kAbandonedAfterS = 1.0;

}  // namespace

Point AnchoredFlow::advance(const WindowFrame& frame, double time_s, double trunk_px) {
  const double elapsed_s = observations_.empty() ? 1 : time_s - observations_.back().time_s;
  PerJoint<bool> followed{};
  for (int joint = 0; joint < kJointCount; ++joint) {
    followed[joint] = flow_.position(joint).present();
  }
  const PerJoint<Step> steps = flow_.advance(frame, elapsed_s);
  observations_.emplace_back(time_s, trunk_px);

  for (int joint = 0; joint < kJointCount; ++joint) {
    Doubt& doubt = doubts_[joint];
    const Step& step = steps[joint];
    observations_.back().set_step(joint, step);
    if (followed[joint]) {
      const double drift = step.shift.present() ? step.variance / (trunk_px * trunk_px) : 1;
      doubt.since_agreement += drift;
      doubt.since_keyframe += drift;
    }
  }
  return common_shift(steps);
}

void AnchoredFlow::anchor(const Pose& anchors) {
  observations_.back().set_anchors(anchors);
  for (int joint = 0; joint < kJointCount; ++joint) {
    doubts_[joint].since_keyframe = 0;
    doubts_[joint].disputed = false;
    if (anchors[joint].present()) {
      anchor_joint(joint, anchors[joint]);
    }
  }
}

void AnchoredFlow::anchor_joint(int joint, const Keypoint& keypoint) {
  const Point anchor = keypoint.position();
  const Observation& now = observations_.back();
  Doubt& doubt = doubts_[joint];
  const Point patch = flow_.position(joint);
  const double gap = distance(patch, anchor) / now.trunk_px;
  if (!patch.present()) {
    flow_.place(joint, anchor);
  } else if (gap > kNearJoint) {
    if (doubt.since_agreement < kShakyDrift * kShakyDrift &&
        ++doubt.dissents < kDissentsToOverrule) {
      doubt.disputed = keypoint.confidence >= kScoreWorthChecking;
      return;
    }
    discredit_steps(joint, gap);
    flow_.place(joint, anchor);
  } else if (gap > kOnJoint) {
    flow_.place(joint, midpoint(patch, anchor));
  }
  doubt = {.agreed_at_s = now.time_s};
}

void AnchoredFlow::discredit_steps(int joint, double gap) {
  const Observation& now = observations_.back();
  const double since_s = doubts_[joint].agreed_at_s;
  for (auto seen = observations_.rbegin(); seen->time_s > since_s; ++seen) {
    const double share = (seen->time_s - std::next(seen)->time_s) / (now.time_s - since_s);
    Step step = seen->step(joint);
    step.variance += share * std::pow(0.5 * gap * now.trunk_px, 2);
    seen->set_step(joint, gap > kMaxMendableGap ? Step{} : step);
  }
}

bool AnchoredFlow::needs_anchor() const {
  return std::ranges::any_of(kLimbJoints, [&](Joint joint) {
    const Doubt& doubt = doubts_[joint];
    return observations_.back().time_s - doubt.agreed_at_s < kAbandonedAfterS &&
           (doubt.disputed || doubt.since_keyframe > kMaxUncheckedDrift * kMaxUncheckedDrift);
  });
}

}  // namespace kinfant
