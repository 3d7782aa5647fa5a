#include "tracking/dpm/training/train_tree.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "numeric/statistics.h"
#include "numeric/structured_svm.h"
#include "system/parallel_map.h"
#include "tracking/dpm/training/mining.h"
#include "tracking/dpm/training/part_types.h"

namespace kinfant::tracking {
namespace {

constexpr std::string_view kTask = "Training each part alone";

// These filters only have to place the positives for the joint training, so a sample will do.
constexpr std::size_t kMaxPositives = 1500;
constexpr std::size_t kMaxNegatives = 100;
constexpr std::size_t kViewsAtOnce = 20;

/// One solver trains all the filters, since their constraints have no weight in common. A filter's
/// bias follows all the filters.
numeric::SvmConstraint constraint_on(const PartTree& tree, int filter, const Hog& hog,
                                     cv::Point cell, float sign) {
  numeric::SvmConstraint constraint;
  constraint.add(filter * kTemplateSize, hog.window(cell), sign);
  constraint.add(tree.spring_offset(0) + filter, std::array{1.0F}, sign);
  return constraint;
}

std::vector<numeric::SvmConstraint> labelled_boxes(const PartTree& tree, const PositiveView& view,
                                                   const PerPart<int>& types) {
  const Hog hog = view.grid.features(*view.picture);
  std::vector<numeric::SvmConstraint> constraints;
  for (int part = 0; part < kInfantPartCount; ++part) {
    if (types[part] != kUnknownType) {
      const cv::Point cell(cvRound(view.places[part].x), cvRound(view.places[part].y));
      constraints.push_back(
          constraint_on(tree, tree.parts[part].first_filter + types[part], hog, cell, 1));
    }
  }
  return constraints;
}

std::vector<numeric::SvmConstraint> best_matches(const PartTree& tree, const NegativeView& view) {
  const Hog hog = view.grid.features(*view.picture);
  const ScoreMaps responses = negative_responses(tree, view, hog);
  std::vector<numeric::SvmConstraint> constraints;
  for (int filter = 0; filter < tree.filter_count(); ++filter) {
    const auto best = std::ranges::max_element(responses.map(filter));
    const int at = static_cast<int>(best - responses.map(filter).begin());
    if (*best != kForbidden) {
      const cv::Point cell(at % responses.stride(), at / responses.stride());
      constraints.push_back(constraint_on(tree, filter, hog, cell, -1));
    }
  }
  return constraints;
}

/// The tree with each filter trained alone, on the boxes around the labels of its type against its
/// best matches in the backgrounds.
PartTree train_filters(const TypedTree& typed, std::span<const PositiveView> positives,
                       std::span<const NegativeView> negatives, const PartTrainingOptions& options,
                       const Progress& progress) {
  positives = positives.first(std::min(positives.size(), kMaxPositives));
  negatives = negatives.first(std::min(negatives.size(), kMaxNegatives));
  PartTree tree = typed.tree;
  numeric::StructuredSvm svm(std::vector(tree.spring_offset(0) + tree.filter_count(), kForbidden),
                             options.seed);
  std::int64_t groups = 0;
  const auto learn = [&](std::size_t count, double cost, const auto& constraints_of) {
    for (auto& found : system::parallel_map(count, options.threads, kTask, {}, constraints_of)) {
      for (numeric::SvmConstraint& constraint : found) {
        constraint.group = groups++;
        constraint.cost = cost;
        svm.add(constraint);
      }
    }
    svm.solve({.max_passes = 10});
    std::copy_n(svm.weights().begin(), tree.spring_offset(0), tree.weights.begin());
  };
  report_progress(progress, kTask, 0, negatives.size());
  learn(positives.size(), 2 * options.cost,
        [&](int i) { return labelled_boxes(tree, positives[i], typed.types[i]); });
  for (std::size_t first = 0; first < negatives.size(); first += kViewsAtOnce) {
    report_progress(progress, kTask, first, negatives.size());
    learn(std::min(kViewsAtOnce, negatives.size() - first), options.cost,
          [&](int i) { return best_matches(tree, negatives[first + i]); });
  }
  return tree;
}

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
