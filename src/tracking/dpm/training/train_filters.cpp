#include "tracking/dpm/training/train_filters.h"

#include <algorithm>

#include "numeric/structured_svm.h"
#include "system/parallel_map.h"
#include "tracking/dpm/training/mining.h"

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

}  // namespace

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

}  // namespace kinfant::tracking
