#pragma once

#include "tracking/flow/joint_flow.h"
#include "tracking/fusion/observation.h"

namespace kinfant {

/// Keeps the flow's patches on the joints, as far as the network's anchors tell where those are,
/// and records what both saw.
class AnchoredFlow {
 public:
  /// Starts the observation of the next frame, with the flow's steps. Returns their `common_shift`.
  Point advance(const WindowFrame& frame, double time_s, double trunk_px);

  /// Adds the network's confident joints to this frame's observation. Where they show that a patch
  /// had left its joint, the steps since then lose their weight.
  void anchor(const Pose& anchors);

  /// Whether a limb joint has been lost or has moved far since the network last looked, or is in
  /// dispute between the two.
  [[nodiscard]] bool needs_anchor() const;

  [[nodiscard]] const Observations& observations() const { return observations_; }

 private:
  /// Variances are of the flow's drift, in trunks squared.
  struct Doubt {
    double since_agreement = 0;
    double since_keyframe = 0;
    double agreed_at_s = 0;
    int dissents = 0;  // Anchors in a row that lay far from the patch.
    bool disputed = false;
  };

  void anchor_joint(int joint, const Keypoint& keypoint);

  /// The patch has ended up `gap` trunks from its joint, and any step since the last agreement may
  /// be to blame.
  void discredit_steps(int joint, double gap);

  JointFlow flow_;
  PerJoint<Doubt> doubts_;
  Observations observations_;
};

}  // namespace kinfant
