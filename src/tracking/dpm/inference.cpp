#include "tracking/dpm/inference.h"

#include <algorithm>
#include <numeric>
#include <opencv2/core.hpp>

#include "tracking/dpm/distance_transform.h"
#include "tracking/dpm/filter_responses.h"

namespace kinfant::tracking {
namespace {

/// The most that the occlusion rule may take from the score. Beyond it, the place that passes is
/// more likely another limb than this one.
constexpr float kMaxDetour = 0.05;

/// Places this near, in cells, are the same place.
constexpr int kSamePlace = 2;

int longest_anchor(const PartTree& tree, int cv::Point::* axis) {
  int longest = 0;
  for (const TypeSpring& spring : tree.springs) {
    longest = std::max(longest, std::abs(spring.anchor.*axis));
  }
  return longest;
}

bool any_allowed(std::span<const float> map) {
  return std::ranges::any_of(map, [](float score) { return score != kForbidden; });
}

}  // namespace

/// A place and type for a part, with the score of its subtree and spring.
struct TreeScores::Option {
  float score;
  cv::Point cell;
  int filter;
  int spring;
};

int map_margin(const PartTree& tree) { return longest_anchor(tree, &cv::Point::x) + kSpringReach; }

ScoreMaps responses_of(const PartTree& tree, const Hog& hog) {
  std::vector<int> all(tree.filter_count());
  std::iota(all.begin(), all.end(), 0);
  return filter_responses(hog, tree.filters(), all, map_margin(tree));
}

TreeScores::TreeScores(const PartTree& tree, ScoreMaps appearance)
    : tree_(tree), appearance_(std::move(appearance)), subtrees_(appearance_) {
  CV_Assert(appearance_.margin() >= map_margin(tree) && appearance_.count() == tree.filter_count());
  for (int part = tree.part_count() - 1; part > 0; --part) {
    pass_to_parent(part);
  }
}

// Equations 6 and 7 of the paper.
void TreeScores::pass_to_parent(int part) {
  const TreePart& own = tree_.parts[part];
  const TreePart& parent = tree_.parts[own.parent];
  const int stride = subtrees_.stride();
  const std::size_t length = subtrees_.map(0).size();
  const int guard = (longest_anchor(tree_, &cv::Point::y) + kSpringReach) * stride;
  std::vector<float> guarded(length + 2 * guard, kForbidden);
  const std::span<float> across(&guarded[guard], length);
  std::vector<float> message(length);

  std::vector<bool> allowed(own.type_count);
  for (int type = 0; type < own.type_count; ++type) {
    allowed[type] = any_allowed(subtrees_.map(own.first_filter + type));
  }
  for (int parent_type = 0; parent_type < parent.type_count; ++parent_type) {
    const std::span<float> target = subtrees_.map(parent.first_filter + parent_type);
    if (!any_allowed(target)) {
      continue;
    }
    std::ranges::fill(message, kForbidden);
    for (int index = 0; index < std::ssize(tree_.springs); ++index) {
      const TypeSpring& spring = tree_.springs[index];
      if (spring.part != part || spring.parent_type != parent_type || !allowed[spring.type]) {
        continue;
      }
      const auto w = tree_.spring_weights(index);
      const float* child = subtrees_.map(own.first_filter + spring.type).data();
      std::ranges::fill(across, kForbidden);
      raise_by_transform(across, child + spring.anchor.x, 1, stretch_scores(w[0], w[1]));
      // The end of the last block is no row of the grid.
      std::ranges::fill(across.subspan(subtrees_.size().height * stride), kForbidden);
      raise_by_transform(message, across.data() + spring.anchor.y * stride, stride,
                         stretch_scores(w[2], w[3], w[4]));
    }
    add_scores(target, message);
  }
}

// Looking again around the one parent that was chosen is far less work than keeping a pointer back
// from every cell.
std::vector<TreeScores::Option> TreeScores::options_for(int part, const PlacedPart& parent) const {
  const TreePart& own = tree_.parts[part];
  const int parent_type = parent.filter - tree_.parts[own.parent].first_filter;
  constexpr int kSide = 2 * kSpringReach + 1;
  std::vector<Option> options;
  options.reserve(own.type_count * kSide * kSide);
  for (int index = 0; index < std::ssize(tree_.springs); ++index) {
    const TypeSpring& spring = tree_.springs[index];
    if (spring.part != part || spring.parent_type != parent_type) {
      continue;
    }
    const auto w = tree_.spring_weights(index);
    const StretchScores across = stretch_scores(w[0], w[1]);
    const StretchScores down = stretch_scores(w[2], w[3], w[4]);
    const int filter = own.first_filter + spring.type;
    const cv::Point corner = parent.cell + spring.anchor - cv::Point(kSpringReach, kSpringReach);
    const cv::Rect reach =
        cv::Rect(corner, cv::Size(kSide, kSide)) & cv::Rect({}, subtrees_.size());
    for (int y = reach.y; y < reach.br().y; ++y) {
      for (int x = reach.x; x < reach.br().x; ++x) {
        options.push_back({subtrees_.at(filter, {x, y}) + across[x - corner.x] + down[y - corner.y],
                           {x, y},
                           filter,
                           index});
      }
    }
  }
  return options;
}

PlacedPart TreeScores::place(int part, const PlacedPart& parent,
                             std::span<const float> thresholds) const {
  const std::vector<Option> options = options_for(part, parent);
  const auto best_where = [&](const auto& condition) {
    Option best{.score = kForbidden};
    for (const Option& option : options) {
      best = option.score > best.score && condition(option) ? option : best;
    }
    return best;
  };
  const auto passes = [&](const Option& option) {
    return thresholds.empty() ||
           appearance_.at(option.filter, option.cell) >= thresholds[option.filter];
  };
  Option chosen = best_where([](const Option&) { return true; });
  if (!passes(chosen)) {
    const Option passing = best_where(passes);
    chosen = passing.score >= chosen.score - kMaxDetour ? passing : chosen;
  }
  const Option rival = best_where([&](const Option& option) {
    const cv::Point gap = option.cell - chosen.cell;
    return gap.dot(gap) > kSamePlace * kSamePlace;
  });
  return {.cell = chosen.cell,
          .filter = chosen.filter,
          .spring = chosen.spring,
          .appearance = appearance_.at(chosen.filter, chosen.cell),
          .lead = chosen.score - rival.score,
          .occluded = !passes(chosen)};
}

std::optional<TreeScores::Option> TreeScores::best_root(float min_score,
                                                        std::span<const Placement> taken) const {
  const float bias = kRootBiasGain * tree_.weights[tree_.bias_offset()];
  const auto suppressed = [&](cv::Point cell) {
    return std::ranges::any_of(taken, [&](const Placement& other) {
      const cv::Point gap = cell - other.parts.front().cell;
      return std::max(std::abs(gap.x), std::abs(gap.y)) < kTemplateCells;
    });
  };
  Option root{.score = min_score, .filter = -1};
  for (int filter = 0; filter < tree_.parts.front().type_count; ++filter) {
    for (int y = 0; y < subtrees_.size().height; ++y) {
      for (int x = 0; x < subtrees_.size().width; ++x) {
        const float score = subtrees_.at(filter, {x, y}) + bias;
        if (score > root.score && !suppressed({x, y})) {
          root = {.score = score, .cell = {x, y}, .filter = filter};
        }
      }
    }
  }
  return root.filter < 0 ? std::nullopt : std::optional(root);
}

std::vector<Placement> TreeScores::best(int max_count, float min_score,
                                        std::span<const float> thresholds) const {
  std::vector<Placement> placements;
  while (std::ssize(placements) < max_count) {
    const std::optional<Option> root = best_root(min_score, placements);
    if (!root) {
      break;
    }
    const float appearance = appearance_.at(root->filter, root->cell);
    Placement placement{
        .score = root->score,
        .parts = {{.cell = root->cell,
                   .filter = root->filter,
                   .appearance = appearance,
                   .lead = -kForbidden,
                   .occluded = !thresholds.empty() && appearance < thresholds[root->filter]}}};
    for (int part = 1; part < tree_.part_count(); ++part) {
      placement.parts.push_back(place(part, placement.parts[tree_.parts[part].parent], thresholds));
    }
    placements.push_back(std::move(placement));
  }
  return placements;
}

}  // namespace kinfant::tracking
