#include "tracking/dpm/training/part_types.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/interrupt.h"
#include "numeric/kmeans.h"
#include "tracking/dpm/part_model.h"

namespace kinfant::tracking {
namespace {

int reference_of(int part) { return part == 0 ? 1 : kInfantParts[part].parent; }

Point offset_of(const PositiveView& view, int part) {
  return view.places[part] - view.places[reference_of(part)];
}

numeric::PointClusters cluster(std::span<const PositiveView> views, int part, bool by_bic,
                               std::uint64_t seed) {
  constexpr int kStarts = 100;
  constexpr std::size_t kMaxOffsets = 1000;  // The views are in a random order.
  std::vector<Point> offsets;
  for (const PositiveView& view : views) {
    if (offset_of(view, part).present() && offsets.size() < kMaxOffsets) {
      offsets.push_back(offset_of(view, part));
    }
  }
  if (offsets.empty()) {
    throw input_error("No image labels both {} and {}, on either side. Label them in some.",
                      joint_name(kInfantParts[part].joint),
                      joint_name(kInfantParts[reference_of(part)].joint));
  }
  return by_bic ? numeric::kmeans_by_bic(offsets, kMaxPartTypes, kStarts, seed)
                : numeric::kmeans(offsets, kInfantParts[part].type_count, kStarts, seed);
}

std::vector<TypeSpring> springs_of(std::span<const PositiveView> views,
                                   std::span<const PerPart<int>> types, int part) {
  std::map<std::pair<int, int>, std::pair<Point, int>> sums;
  for (std::size_t i = 0; i < views.size(); ++i) {
    const std::pair pair(types[i][kInfantParts[part].parent], types[i][part]);
    if (pair.first != kUnknownType && pair.second != kUnknownType) {
      auto& [sum, count] = sums.try_emplace(pair, Point{0, 0}, 0).first->second;
      sum = sum + offset_of(views[i], part);
      ++count;
    }
  }
  const auto cells = [](double offset) {
    return std::clamp(cvRound(offset), -kMaxAnchorCells, kMaxAnchorCells);
  };
  std::vector<TypeSpring> springs;
  for (const auto& [pair, total] : sums) {
    const Point mean = total.first / total.second;
    springs.push_back({part, pair.second, pair.first, {cells(mean.x), cells(mean.y)}});
  }
  return springs;
}

}  // namespace

std::vector<float> slackest_weights(const PartTree& tree, float others) {
  std::vector<float> weights(tree.weight_count(), others);
  for (int spring = 0; spring < std::ssize(tree.springs); ++spring) {
    weights[tree.spring_offset(spring)] = kMinStiffness;
    weights[tree.spring_offset(spring) + 2] = kMinStiffness;
  }
  return weights;
}

TypedTree type_parts(std::span<const PositiveView> views, bool by_bic, std::uint64_t seed) {
  TypedTree typed{.types = std::vector<PerPart<int>>(views.size())};
  PartTree& tree = typed.tree;
  for (int part = 0; part < kInfantPartCount; ++part) {
    throw_if_interrupted();
    const numeric::PointClusters clusters = cluster(views, part, by_bic, seed);
    tree.add_part(kInfantParts[part].parent, static_cast<int>(clusters.centres.size()));
    for (std::size_t i = 0; i < views.size(); ++i) {
      const Point offset = offset_of(views[i], part);
      typed.types[i][part] = offset.present() ? clusters.nearest(offset) : kUnknownType;
    }
    if (part > 0) {
      std::ranges::copy(springs_of(views, typed.types, part), std::back_inserter(tree.springs));
    }
  }
  tree.weights = slackest_weights(tree, 0);
  return typed;
}

}  // namespace kinfant::tracking
