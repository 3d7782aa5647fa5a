#include "tracking/dpm/training/mining.h"

#include <algorithm>
#include <numeric>

#include "tracking/dpm/filter_responses.h"
#include "tracking/dpm/training/part_types.h"

namespace kinfant::tracking {
namespace {

/// Which constraints share a slack: those of one kind, view and place.
enum class SlackKind { kPositive, kWrongPose, kNegative };

std::int64_t group_of(SlackKind kind, int view_index, cv::Point place = {}) {
  constexpr std::int64_t kRange = 1 << 10;  // More than there are kinds, or places along a view.
  return ((view_index * kRange + static_cast<int>(kind)) * kRange + place.y) * kRange + place.x;
}

/// Of two part boxes, their intersection over their union.
double overlap(Point a, Point b) {
  const double shared = std::max(kTemplateCells - std::abs(a.x - b.x), 0.0) *
                        std::max(kTemplateCells - std::abs(a.y - b.y), 0.0);
  return shared / (2 * kTemplateCells * kTemplateCells - shared);
}

Point as_point(cv::Point cell) { return {1.0 * cell.x, 1.0 * cell.y}; }

/// Nothing within a cell of the label or without one; in full from a quarter of a trunk.
float loss_at(cv::Point cell, Point label) {
  constexpr double kFullLoss = 0.2;
  constexpr double kFreeCells = 1;
  constexpr double kRampCells = 1.5;
  const double away = label.present() ? distance(as_point(cell), label) : 0;
  return static_cast<float>(kFullLoss * std::clamp((away - kFreeCells) / kRampCells, 0.0, 1.0));
}

double loss_of(const Placement& placement, const PositiveView& view) {
  double loss = 0;
  for (int part = 0; part < kInfantPartCount; ++part) {
    loss += loss_at(placement.parts[part].cell, view.places[part]);
  }
  return loss;
}

/// The maps with `change(part, cell)` added to those of each part.
template <typename Change>
ScoreMaps changed(ScoreMaps maps, const PartTree& tree, const Change& change) {
  for (int part = 0; part < kInfantPartCount; ++part) {
    ScoreMaps changes(1, maps.size(), maps.margin());
    for (int y = 0; y < maps.size().height; ++y) {
      for (int x = 0; x < maps.size().width; ++x) {
        changes.at(0, {x, y}) = change(part, cv::Point(x, y));
      }
    }
    for (int type = 0; type < tree.parts[part].type_count; ++type) {
      add_scores(maps.map(tree.parts[part].first_filter + type), changes.map(0));
    }
  }
  return maps;
}

/// Adds `factor` times the vector whose product with the tree's weights is the placement's score.
numeric::SvmConstraint plus_placement(numeric::SvmConstraint constraint, const PartTree& tree,
                                      const Hog& hog, const Placement& placement, float factor) {
  for (int part = 0; part < tree.part_count(); ++part) {
    const PlacedPart& placed = placement.parts[part];
    constraint.add(placed.filter * kTemplateSize, hog.window(placed.cell), factor);
    if (part > 0) {
      const cv::Point offset = placed.cell - placement.parts[tree.parts[part].parent].cell;
      constraint.add(tree.spring_offset(placed.spring),
                     spring_features(offset - tree.springs[placed.spring].anchor), factor);
    }
  }
  constraint.add(tree.bias_offset(), std::array{kRootBiasGain}, factor);
  return constraint;
}

bool broken(const numeric::SvmConstraint& constraint, const PartTree& tree) {
  double product = 0;
  for (const auto& [offset, run] : constraint.runs) {
    product += std::transform_reduce(run.begin(), run.end(), &tree.weights[offset], 0.0F);
  }
  return product < constraint.margin;
}

}  // namespace

std::optional<Placement> place_on_labels(const PartTree& tree, const PositiveView& view,
                                         const PerPart<int>& types) {
  // About a cell off. Yang and Ramanan allow 0.3, which is over a quarter of a trunk.
  constexpr double kMinOverlap = 0.6;
  std::vector<int> filters;
  for (int part = 0; part < kInfantPartCount; ++part) {
    for (int type = 0; type < tree.parts[part].type_count; ++type) {
      if (types[part] == type || types[part] == kUnknownType) {
        filters.push_back(tree.parts[part].first_filter + type);
      }
    }
  }
  const auto allowed = [&](int part, cv::Point cell) {
    const Point label = view.places[part];
    return label.present() && overlap(as_point(cell), label) < kMinOverlap ? kForbidden : 0;
  };
  ScoreMaps responses = filter_responses(view.grid.features(*view.picture), tree.filters(), filters,
                                         map_margin(tree));
  std::vector<Placement> best =
      TreeScores(tree, changed(std::move(responses), tree, allowed)).best(1, kForbidden);
  return best.empty() ? std::nullopt : std::optional(std::move(best.front()));
}

std::vector<numeric::SvmConstraint> mine_positive(const PartTree& tree, const PositiveView& view,
                                                  const Placement& truth, int view_index,
                                                  const PartTrainingOptions& options) {
  constexpr double kPositiveWeight = 2;
  constexpr double kWrongPoseWeight = 2;
  const Hog hog = view.grid.features(*view.picture);
  numeric::SvmConstraint found = plus_placement({}, tree, hog, truth, 1);
  found.group = group_of(SlackKind::kPositive, view_index);
  found.cost = kPositiveWeight * options.cost;

  const auto loss = [&](int part, cv::Point cell) { return loss_at(cell, view.places[part]); };
  const Placement wrong =
      TreeScores(tree, changed(responses_of(tree, hog), tree, loss)).best(1, kForbidden).at(0);
  numeric::SvmConstraint preferred = plus_placement(found, tree, hog, wrong, -1);
  std::erase_if(preferred.runs, [](const auto& run) {
    return std::ranges::all_of(run.second, [](float value) { return value == 0; });
  });
  preferred.margin = loss_of(wrong, view) - loss_of(truth, view);
  preferred.group = group_of(SlackKind::kWrongPose, view_index);
  preferred.cost = kWrongPoseWeight * options.cost;

  std::vector<numeric::SvmConstraint> constraints;
  if (preferred.margin > 0 && broken(preferred, tree)) {
    constraints.push_back(std::move(preferred));
  }
  if (broken(found, tree)) {
    constraints.push_back(std::move(found));
  }
  return constraints;
}

ScoreMaps negative_responses(const PartTree& tree, const NegativeView& view, const Hog& hog) {
  ScoreMaps responses = responses_of(tree, hog);
  for (const Point joint : view.avoided) {
    constexpr int kRadius = kTemplateCells - 1;
    const cv::Rect box = cv::Rect({}, responses.size()) &
                         cv::Rect(cvRound(joint.x) - kRadius, cvRound(joint.y) - kRadius,
                                  2 * kRadius + 1, 2 * kRadius + 1);
    for (int filter = 0; filter < responses.count(); ++filter) {
      for (int y = box.y; y < box.br().y; ++y) {
        std::fill_n(&responses.at(filter, {box.x, y}), box.width, kForbidden);
      }
    }
  }
  return responses;
}

std::vector<numeric::SvmConstraint> mine_negative(const PartTree& tree, const NegativeView& view,
                                                  int view_index,
                                                  const PartTrainingOptions& options) {
  constexpr int kMaxPerView = 8;
  const Hog hog = view.grid.features(*view.picture);
  std::vector<numeric::SvmConstraint> constraints;
  for (const Placement& placement :
       TreeScores(tree, negative_responses(tree, view, hog)).best(kMaxPerView, -1)) {
    numeric::SvmConstraint& constraint =
        constraints.emplace_back(plus_placement({}, tree, hog, placement, -1));
    constraint.group = group_of(SlackKind::kNegative, view_index,
                                options.slack_per_image ? cv::Point() : placement.parts[0].cell);
    constraint.cost = options.cost;
  }
  return constraints;
}

}  // namespace kinfant::tracking
