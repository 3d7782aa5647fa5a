#pragma once

#include <array>
#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "tracking/dpm/hog.h"

namespace kinfant::tracking {

/// A spring stretches at most this many cells from its anchor along each axis. On an infant that is
/// 0.6 trunks, which no bone does.
inline constexpr int kSpringReach = 6;

/// The weights of a spring: a, b, c and d of the cost a dx^2 + b dx + c dy^2 + d dy, then the score
/// for its two types occurring together.
inline constexpr int kSpringSize = 5;
inline constexpr float kMinStiffness = 0.01;  // For a and c.

/// The root's bias is its weight times this, so that training barely penalises it.
inline constexpr float kRootBiasGain = 10;

struct TreePart {
  int parent = -1;  // An earlier part; -1 for the first, which is the root.
  int first_filter = 0;
  int type_count = 1;  // Each type has a filter.
};

/// Joins one type of a part to one type of its parent. A pair without a spring is forbidden.
struct TypeSpring {
  int part = 0;
  int type = 0;
  int parent_type = 0;
  cv::Point anchor;  // Where the part rests, in cells from its parent.
};

/// A tree of parts, each a mixture of filters (Yang and Ramanan 2011; Khan et al. 2018).
struct PartTree {
  std::vector<TreePart> parts;
  std::vector<TypeSpring> springs;
  std::vector<float> weights;  // Of the filters, then of the springs, then the root's bias.

  /// Its filters follow those of the parts so far.
  void add_part(int parent, int type_count) {
    parts.push_back({parent, parts.empty() ? 0 : filter_count(), type_count});
  }

  [[nodiscard]] int part_count() const { return static_cast<int>(parts.size()); }
  [[nodiscard]] int filter_count() const {
    return parts.back().first_filter + parts.back().type_count;
  }
  [[nodiscard]] int spring_offset(int spring) const {
    return filter_count() * kTemplateSize + spring * kSpringSize;
  }
  [[nodiscard]] int bias_offset() const { return spring_offset(static_cast<int>(springs.size())); }
  [[nodiscard]] int weight_count() const { return bias_offset() + 1; }

  [[nodiscard]] std::span<const float> filters() const {
    return std::span(weights).first(spring_offset(0));
  }
  [[nodiscard]] std::span<const float, kSpringSize> spring_weights(int spring) const {
    return std::span(weights).subspan(spring_offset(spring)).first<kSpringSize>();
  }
};

/// What a spring's weights are multiplied by when it is stretched this far from its anchor.
[[nodiscard]] inline std::array<float, kSpringSize> spring_features(cv::Point stretch) {
  const cv::Point2f d = stretch;
  return {-d.x * d.x, -d.x, -d.y * d.y, -d.y, 1};
}

}  // namespace kinfant::tracking
