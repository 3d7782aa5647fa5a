#pragma once

#include <array>
#include <optional>

#include "tracking/dpm/cell_grid.h"

// The tree puts a joint in the middle of a cell, which is a tenth of a trunk wide: too coarse for
// angles. A cascade of linear regressions (Xiong and De la Torre 2013) moves it from there. They
// see patches that are turned along a bone, and mirrored on the right, so that a few serve every
// pose. This is our addition to the paper.

namespace kinfant::tracking {

/// A patch that is centred on `joint` and turned along the line between two joints, or along the
/// spine where those are the same.
struct BonePatch {
  Joint joint;
  Joint from;
  Joint to;
};

inline constexpr std::array<BonePatch, 12> kBonePatches = {{
    {Joint::kHead, Joint::kNeck, Joint::kHead},
    {Joint::kNeck, Joint::kNeck, Joint::kNeck},
    {Joint::kLeftShoulder, Joint::kNeck, Joint::kNeck},
    {Joint::kLeftShoulder, Joint::kLeftShoulder, Joint::kLeftElbow},
    {Joint::kLeftElbow, Joint::kLeftShoulder, Joint::kLeftElbow},
    {Joint::kLeftElbow, Joint::kLeftElbow, Joint::kLeftWrist},
    {Joint::kLeftWrist, Joint::kLeftElbow, Joint::kLeftWrist},
    {Joint::kLeftHip, Joint::kNeck, Joint::kNeck},
    {Joint::kLeftHip, Joint::kLeftHip, Joint::kLeftKnee},
    {Joint::kLeftKnee, Joint::kLeftHip, Joint::kLeftKnee},
    {Joint::kLeftKnee, Joint::kLeftKnee, Joint::kLeftAnkle},
    {Joint::kLeftAnkle, Joint::kLeftKnee, Joint::kLeftAnkle},
}};

/// Lengths are in trunks.
struct RefinementStage {
  double cell;
  double start_error;  // What it is trained to correct, as a deviation along each axis.
};

inline constexpr std::array<RefinementStage, 3> kRefinementStages = {
    {{0.12, 0.06}, {0.09, 0.035}, {0.07, 0.022}}};

/// For each of the two axes of a patch: `kTemplateSize` weights and a constant, which give the step
/// to the joint in cells, then the variance of that step's error.
inline constexpr int kAxisRegressionSize = kTemplateSize + 2;

/// By stage, then patch, then axis.
inline constexpr int kRefinementSize =
    kRefinementStages.size() * kBonePatches.size() * 2 * kAxisRegressionSize;

/// The one place of a patch. On the `right`, it is the opposite joints' and is mirrored. Nothing if
/// a joint that it needs is missing.
[[nodiscard]] std::optional<CellGrid> patch_grid(const Pose& pose, const BonePatch& patch,
                                                 bool right, const RefinementStage& stage);

/// The pose with its joints moved to where the regressions put them. It needs a spine.
[[nodiscard]] Pose refine_joints(const video::Picture& picture, const Pose& pose,
                                 std::span<const float> regressions);

}  // namespace kinfant::tracking
