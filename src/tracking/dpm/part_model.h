#pragma once

#include <vector>

#include "core/named_arrays.h"
#include "tracking/dpm/part_tree.h"

namespace kinfant::tracking {

/// Rises when the features, the scale or the arrays change, so that an older model would mislead.
inline constexpr int kPartModelFormat = 1;

inline constexpr int kMaxPartTypes = 11;
inline constexpr int kMaxAnchorCells = 24;

/// All that training learns.
struct PartModel {
  PartTree tree;  // Of `kInfantParts`.

  /// For each filter, the 5th percentile of its scores on the parts that it was trained on: the
  /// occlusion threshold.
  std::vector<float> low_appearance;

  float low_score = 0;            // The 5th percentile of the whole tree's scores on those infants.
  bool locates_head = true;       // False if the labels had none, and the part is only a stand-in.
  std::vector<float> refinement;  // For `refine_joints`.
};

[[nodiscard]] NamedArrays to_arrays(const PartModel& model);

/// Throws InputError, with a clause that says what is wrong, unless the arrays make a model that is
/// safe to run.
[[nodiscard]] PartModel part_model_from(const NamedArrays& arrays);

}  // namespace kinfant::tracking
