#include "tracking/dpm/refine_joints.h"

#include <algorithm>
#include <numeric>
#include <opencv2/core.hpp>

#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

/// Several estimates of a step, each along one direction, weighted by their precision. A patch
/// tells well where a limb lies across its bone, and poorly where along it.
class StepEstimate {
 public:
  void add(Point direction, double length, double variance) {
    const cv::Vec2d unit(direction.x, direction.y);
    precision_ += unit * unit.t() * (1 / variance);
    pull_ += unit * (length / variance);
  }

  /// None if nothing was added.
  [[nodiscard]] Point step() const {
    const cv::Vec2d step = precision_.solve(pull_, cv::DECOMP_LU);
    return {step[0], step[1]};
  }

 private:
  cv::Matx22d precision_;
  cv::Vec2d pull_;
};

Pose run_stage(const video::Picture& picture, Pose pose, const RefinementStage& stage,
               const float* regressions) {
  constexpr double kMaxStepCells = kTemplateCells / 2.0;  // A patch shows nothing further off.
  PerJoint<StepEstimate> estimates{};
  for (const BonePatch& patch : kBonePatches) {
    for (const bool right : {false, true}) {
      const std::optional<CellGrid> grid = patch_grid(pose, patch, right, stage);
      if (!grid) {
        continue;
      }
      const Hog hog = grid->features(picture);
      for (const int axis : {0, 1}) {
        const float* weights = regressions + axis * kAxisRegressionSize;
        const double cells = std::transform_reduce(weights, weights + kTemplateSize,
                                                   hog.values.begin(), weights[kTemplateSize]);
        const Point cell =
            grid->in_picture(cv::Point(1 - axis, axis)) - grid->in_picture(cv::Point());
        estimates[right ? opposite(patch.joint) : patch.joint].add(
            cell / norm(cell), std::clamp(cells, -kMaxStepCells, kMaxStepCells) * norm(cell),
            weights[kTemplateSize + 1]);
      }
    }
    regressions += 2 * kAxisRegressionSize;
  }
  for (int joint = 0; joint < kJointCount; ++joint) {
    pose[joint] =
        keypoint_at(pose[joint].position() + estimates[joint].step(), pose[joint].confidence);
  }
  return pose;
}

}  // namespace

std::optional<CellGrid> patch_grid(const Pose& pose, const BonePatch& patch, bool right,
                                   const RefinementStage& stage) {
  const auto at = [&](Joint joint) { return pose[right ? opposite(joint) : joint].position(); };
  const Spine spine = spine_of(pose);
  const Spine line = patch.from == patch.to ? spine : Spine{at(patch.from), at(patch.to)};
  if (!line.present() || !at(patch.joint).present() || !(spine.length() >= 1)) {
    return std::nullopt;
  }
  return CellGrid(at(patch.joint), {1, 1}, {stage.cell * spine.length(), line.angle_rad(), right});
}

Pose refine_joints(const video::Picture& picture, const Pose& pose,
                   std::span<const float> regressions) {
  constexpr double kPatchReach = 0.7;  // In trunks.
  constexpr int kStageSize = kRefinementSize / kRefinementStages.size();
  CloseUp near = close_up(picture, pose, kPatchReach);
  for (std::size_t stage = 0; stage < kRefinementStages.size(); ++stage) {
    near.pose = run_stage(near.picture, near.pose, kRefinementStages[stage],
                          &regressions[stage * kStageSize]);
  }
  for (Keypoint& keypoint : near.pose) {
    keypoint = keypoint_at(to_picture(near.view, keypoint.position()), keypoint.confidence);
  }
  return near.pose;
}

}  // namespace kinfant::tracking
