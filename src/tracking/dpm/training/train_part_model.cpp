#include "tracking/dpm/training/train_part_model.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <span>

#include "numeric/grouped_folds.h"
#include "numeric/ridge.h"
#include "numeric/statistics.h"
#include "system/parallel_map.h"
#include "tracking/dpm/inference.h"
#include "tracking/dpm/refine_joints.h"
#include "tracking/dpm/training/train_tree.h"
#include "tracking/dpm/training/training_views.h"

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

/// The regressions for `refine_joints`, learned from the labels with random errors added.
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

using HeadOf = Point (*)(const Pose& labels);

/// The first of these places that at least half the infants have, so that one landmark is learned.
std::optional<HeadOf> labelled_head(std::span<const PartExample> infants) {
  constexpr std::array<HeadOf, 3> kHeads = {
      [](const Pose& labels) { return labels[Joint::kHead].position(); },
      [](const Pose& labels) {
        return midpoint(labels[Joint::kLeftEar].position(), labels[Joint::kRightEar].position());
      },
      [](const Pose& labels) { return labels[Joint::kNose].position(); }};
  for (const HeadOf head_of : kHeads) {
    const auto has = [&](const PartExample& infant) { return head_of(infant.pose).present(); };
    if (2 * std::ranges::count_if(infants, has) >= std::ssize(infants)) {
      return head_of;
    }
  }
  return std::nullopt;
}

/// The tree's root is the head, so where faces are blurred it gets a place on the spine's line.
Point stand_in_head(const Pose& labels) {
  constexpr double kTrunksAboveShoulders = 0.45;
  const Spine spine = spine_of(labels);
  return spine.shoulders + kTrunksAboveShoulders * spine.up();
}

double mean_error(const PartTree& tree, const PositiveView& view) {
  constexpr double kMaxError = 0.3;
  const std::vector<Placement> best =
      TreeScores(tree, responses_of(tree, view.grid.features(*view.picture))).best(1, kForbidden);
  std::vector<double> errors;
  for (int part = 0; part < kInfantPartCount && !best.empty(); ++part) {
    if (std::ranges::count(kLimbJoints, kInfantParts[part].joint) > 0) {
      const cv::Point2d cell = best.front().parts[part].cell;
      errors.push_back(
          std::min(distance({cell.x, cell.y}, view.places[part]) / kCellsPerTrunk, kMaxError));
    }
  }
  return best.empty() ? kMaxError : numeric::mean(errors);
}

double held_out_error(const PartExamples& examples, std::span<const int> folds,
                      const PartTrainingOptions& options, const Progress& progress) {
  constexpr std::size_t kMaxViews = 1000;
  std::vector<double> errors;
  for (const int fold : std::set(folds.begin(), folds.end())) {
    std::vector<PartExample> unseen;
    std::set<int> unseen_groups;
    for (std::size_t i = 0; i < folds.size(); ++i) {
      if (folds[i] == fold) {
        unseen.push_back(examples.infants[i]);
        unseen_groups.insert(examples.infants[i].group);
      }
    }
    const PartExamples known = without_groups(examples, unseen_groups);
    const std::string task = fmt::format("Trying C = {:.2g} on fold {}", options.cost, fold + 1);
    const Progress tell = [&](std::string_view /*stage*/, double /*done*/, double /*total*/) {
      report_progress(progress, task, 0, 0);
    };
    const PartTree tree = train_tree(known, options, tell).tree;
    const std::vector<PositiveView> views = positive_views(unseen, options.seed);
    const auto error_on = [&](int view) { return mean_error(tree, views[view]); };
    std::ranges::copy(system::parallel_map(std::min(views.size(), kMaxViews), options.threads, task,
                                           tell, error_on),
                      std::back_inserter(errors));
  }
  return numeric::mean(errors);
}

/// A decade either way, then half a decade either way of the best: the paper's two resolutions.
std::vector<CostTrial> try_costs(const PartExamples& examples, PartTrainingOptions options,
                                 const Progress& progress) {
  std::vector<int> groups(examples.infants.size());
  std::ranges::transform(examples.infants, groups.begin(), &PartExample::group);
  if (std::set(groups.begin(), groups.end()).size() < 2) {
    throw input_error("Cross-validation needs more than one group of images. Give more input.");
  }
  const std::vector<int> folds = numeric::grouped_folds(std::vector<int>(groups.size()), groups,
                                                        options.cost_folds, options.seed);
  std::vector<CostTrial> trials;
  const auto try_around = [&](double cost, std::initializer_list<double> decades) {
    for (const double decade : decades) {
      options.cost = cost * std::pow(10, decade);
      trials.push_back({options.cost, held_out_error(examples, folds, options, progress)});
    }
  };
  try_around(options.cost, {-1, 0, 1});
  try_around(std::ranges::min(trials, {}, &CostTrial::error).cost, {-0.5, 0.5});
  std::ranges::sort(trials, {}, &CostTrial::cost);
  return trials;
}

}  // namespace

PartExamples without_groups(PartExamples examples, const std::set<int>& groups) {
  const auto held_out = [&](const PartExample& example) { return groups.contains(example.group); };
  std::erase_if(examples.infants, held_out);
  std::erase_if(examples.backgrounds, held_out);
  if (examples.backgrounds.empty()) {  // Only some images have one, so a small group may have none.
    examples.backgrounds = examples.infants;
  }
  return examples;
}

PartTrainingResult train_part_model(PartExamples examples, PartTrainingOptions options,
                                    const Progress& progress) {
  const std::optional<HeadOf> head_of = labelled_head(examples.infants);
  for (PartExample& infant : examples.infants) {
    infant.pose[Joint::kHead] = keypoint_at(head_of.value_or(stand_in_head)(infant.pose), 1);
  }
  std::vector<CostTrial> trials;
  if (options.cost_folds > 0) {
    trials = try_costs(examples, options, progress);
    options.cost = std::ranges::min(trials, {}, &CostTrial::error).cost;
  }
  PartModel model = train_tree(examples, options, progress);
  model.locates_head = head_of.has_value();
  model.refinement = train_refinement(examples.infants, options, progress);
  return {std::move(model), options.cost, std::move(trials)};
}

}  // namespace kinfant::tracking
