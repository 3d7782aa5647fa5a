#pragma once

#include <cstdint>
#include <span>

#include "tracking/dpm/part_tree.h"
#include "tracking/dpm/training/training_views.h"

namespace kinfant::tracking {

inline constexpr int kUnknownType = -1;

/// Weights for the tree in which each stiffness is `kMinStiffness`, and all the rest are `others`.
[[nodiscard]] std::vector<float> slackest_weights(const PartTree& tree, float others);

struct TypedTree {
  /// Its filters and biases are zero, and its springs as slack as they may be.
  PartTree tree;
  std::vector<PerPart<int>> types;  // For each view; unknown where a label is lacking.
};

/// Clusters each part's offsets from its parent, and the head's from the neck, into the paper's
/// number of types or the number that BIC prefers. Each pair of types that occurs gets a spring.
///
/// Throws InputError if a part is never labelled together with its parent.
[[nodiscard]] TypedTree type_parts(std::span<const PositiveView> views, bool by_bic,
                                   std::uint64_t seed);

}  // namespace kinfant::tracking
