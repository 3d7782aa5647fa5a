#include "tracking/dpm/training/train_tree.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "numeric/statistics.h"
#include "system/parallel_map.h"
#include "tracking/dpm/training/mining.h"
#include "tracking/dpm/training/train_filters.h"

namespace kinfant::tracking {
namespace {

/// At this size, no constraint is added until some have been forgotten.
constexpr std::size_t kMaxConstraintBytes = 2000 << 20;
constexpr int kIdlePasses = 8;

/// Everything that the joint training learns from.
struct Lessons {
  std::vector<PositiveView> positives;
  std::vector<PerPart<int>> types;
  std::vector<std::optional<Placement>> truths;
  std::vector<NegativeView> negatives;
};

/// Fewer images do not make a room any simpler, so up to a point each view gets a negative.
int negative_count(int positive_count) {
  constexpr int kEnough = 1100;
  constexpr int kPositivesPerNegative = 8;
  return std::clamp(kEnough, positive_count / kPositivesPerNegative, positive_count);
}

/// The constraints of every `batch_count`-th view, starting with number `batch`.
std::vector<std::vector<numeric::SvmConstraint>> mine_batch(const PartTree& tree,
                                                            const Lessons& lessons, int batch,
                                                            int batch_count,
                                                            const PartTrainingOptions& options) {
  const int positives = static_cast<int>(lessons.positives.size());
  const int views = positives + static_cast<int>(lessons.negatives.size());
  const auto mine = [&](int i) -> std::vector<numeric::SvmConstraint> {
    const int view = batch + i * batch_count;
    if (view >= positives) {
      return mine_negative(tree, lessons.negatives[view - positives], view, options);
    }
    if (const std::optional<Placement>& truth = lessons.truths[view]) {
      return mine_positive(tree, lessons.positives[view], *truth, view, options);
    }
    return {};
  };
  return system::parallel_map((views - batch + batch_count - 1) / batch_count, options.threads, "",
                              {}, mine);
}

/// Mines a few views with the weights so far, improves the weights, and so on.
PartTree train_jointly(PartTree tree, const Lessons& lessons, const PartTrainingOptions& options,
                       const Progress& progress) {
  constexpr int kBatches = 40;
  constexpr int kPassesPerBatch = 2;
  numeric::StructuredSvm svm(slackest_weights(tree, -std::numeric_limits<float>::infinity()),
                             options.seed);
  for (int step = 0; step < options.rounds * kBatches; ++step) {
    report_progress(progress, "Training the tree", step, options.rounds * kBatches);
    const auto mined = mine_batch(tree, lessons, step % kBatches, kBatches, options);
    if (svm.bytes() < kMaxConstraintBytes) {
      for (const numeric::SvmConstraint& constraint : mined | std::views::join) {
        svm.add(constraint);
      }
    }
    svm.solve({.max_passes = kPassesPerBatch});
    svm.forget_idle(kIdlePasses);
    tree.weights = svm.weights();
  }
  svm.solve({});
  tree.weights = svm.weights();
  return tree;
}

std::vector<std::optional<Placement>> place_all(const PartTree& tree, const Lessons& lessons,
                                                std::size_t max_count, int threads,
                                                const Progress& progress) {
  return system::parallel_map(
      std::min(max_count, lessons.positives.size()), threads, "Placing the parts on the labels",
      progress,
      [&](int i) { return place_on_labels(tree, lessons.positives[i], lessons.types[i]); });
}

PartModel with_thresholds(PartTree tree, std::span<const std::optional<Placement>> placements) {
  constexpr double kLowShare = 0.05;
  std::vector<double> scores;
  std::vector<std::vector<double>> appearances(tree.filter_count());
  for (const std::optional<Placement>& placement : placements) {
    if (placement) {
      scores.push_back(placement->score);
      for (const PlacedPart& part : placement->parts) {
        appearances[part.filter].push_back(part.appearance);
      }
    }
  }
  if (scores.empty()) {
    throw input_error("The labels differ too much for one model to fit any. Check them.");
  }
  PartModel model{.tree = std::move(tree),
                  .low_score = static_cast<float>(numeric::quantile(scores, kLowShare))};
  for (const std::vector<double>& own : appearances) {
    constexpr float kNeverPassed = 100;  // For a type too rare to have been seen.
    model.low_appearance.push_back(own.empty() ? kNeverPassed : numeric::quantile(own, kLowShare));
  }
  return model;
}

}  // namespace

PartModel train_tree(const PartExamples& examples, const PartTrainingOptions& options,
                     const Progress& progress) {
  constexpr std::size_t kViewsForThresholds = 3000;
  Lessons lessons{.positives = positive_views(examples.infants, options.seed)};
  lessons.negatives = negative_views(
      examples, negative_count(static_cast<int>(lessons.positives.size())), options.seed);
  const TypedTree typed = type_parts(lessons.positives, options.types_by_bic, options.seed);
  lessons.types = typed.types;

  PartTree tree = train_filters(typed, lessons.positives, lessons.negatives, options, progress);
  lessons.truths = place_all(tree, lessons, lessons.positives.size(), options.threads, progress);
  tree = train_jointly(std::move(tree), lessons, options, progress);
  return with_thresholds(tree,
                         place_all(tree, lessons, kViewsForThresholds, options.threads, progress));
}

}  // namespace kinfant::tracking
