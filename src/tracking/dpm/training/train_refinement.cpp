#include "tracking/dpm/training/train_refinement.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "numeric/ridge.h"
#include "system/parallel_map.h"
#include "tracking/dpm/refine_joints.h"

namespace kinfant::tracking {
namespace {

/// The labels as the stage before might have left them: most joints near, and some further off.
Pose disturbed(Pose pose, double error_trunks, std::uint64_t seed) {
  constexpr double kFarShare = 0.2;
  cv::RNG random(seed);
  const double deviation_px = error_trunks * spine_of(pose).length();
  for (Keypoint& keypoint : pose) {
    const double own_px = deviation_px * (random.uniform(0.0, 1.0) < kFarShare ? 2 : 1);
    keypoint.x += random.gaussian(own_px);
    keypoint.y += random.gaussian(own_px);
  }
  return pose;
}

/// The two axes of one patch at one stage.
std::vector<float> train_patch(std::span<const PartExample> infants, const BonePatch& patch,
                               const RefinementStage& stage, std::uint64_t seed) {
  constexpr int kDrawsPerInfant = 16;
  constexpr double kPenalty = 10;
  constexpr float kMinVariance = 1e-3;
  cv::RNG seeds(seed);
  numeric::Matrix<float> features{.columns = kTemplateSize};
  numeric::Matrix<float> steps{.columns = 2};
  for (const PartExample& infant : infants) {
    for (int draw = 0; draw < kDrawsPerInfant; ++draw) {
      const bool right = draw % 2 == 1;
      const Pose start = disturbed(infant.pose, stage.start_error, seeds.next());
      if (const std::optional<CellGrid> grid = patch_grid(start, patch, right, stage)) {
        const Joint joint = right ? opposite(patch.joint) : patch.joint;
        const Point step = grid->place_of(infant.pose[joint].position());
        features.append(grid->features(infant.picture).window({}));
        steps.append(std::array{static_cast<float>(step.x), static_cast<float>(step.y)});
      }
    }
  }
  const numeric::RidgeFit fit = numeric::fit_ridge(std::move(features), std::move(steps), kPenalty);
  std::vector<float> values;
  for (const int axis : {0, 1}) {
    std::ranges::copy(fit.weights.row(axis), std::back_inserter(values));
    values.insert(values.end(),
                  {fit.constants[axis], std::max(fit.residual_variances[axis], kMinVariance)});
  }
  return values;
}

}  // namespace

std::vector<float> train_refinement(std::span<const PartExample> infants,
                                    const PartTrainingOptions& options, const Progress& progress) {
  constexpr int kPatches = kBonePatches.size();
  const auto train = [&](int index) {
    return train_patch(infants, kBonePatches[index % kPatches], kRefinementStages[index / kPatches],
                       options.seed + index);
  };
  std::vector<float> regressions;
  for (const std::vector<float>& values :
       system::parallel_map(kRefinementStages.size() * kPatches, options.threads,
                            "Training the refinement", progress, train)) {
    regressions.insert(regressions.end(), values.begin(), values.end());
  }
  return regressions;
}

}  // namespace kinfant::tracking
