#pragma once

#include <optional>
#include <vector>

#include "numeric/structured_svm.h"
#include "tracking/dpm/inference.h"
#include "tracking/dpm/training/training_options.h"
#include "tracking/dpm/training/training_views.h"

// From views to the constraints that the tree's present weights break.

namespace kinfant::tracking {

/// The tree's best placement with the known types and each labelled part's box overlapping its
/// label's. Nothing if its springs cannot reach.
[[nodiscard]] std::optional<Placement> place_on_labels(const PartTree& tree,
                                                       const PositiveView& view,
                                                       const PerPart<int>& types);

/// The infant's placement must score 1, and must beat any other on the same view by more, the more
/// parts that one has astray. The second is not in the paper. Without it, nothing teaches an elbow
/// to differ from a knee, since backgrounds hold neither.
[[nodiscard]] std::vector<numeric::SvmConstraint> mine_positive(const PartTree& tree,
                                                                const PositiveView& view,
                                                                const Placement& truth,
                                                                int view_index,
                                                                const PartTrainingOptions& options);

/// The tree's responses on a view of a background, forbidden on and around an infant in it.
[[nodiscard]] ScoreMaps negative_responses(const PartTree& tree, const NegativeView& view,
                                           const Hog& hog);

/// Every placement on a background must score -1 at most.
[[nodiscard]] std::vector<numeric::SvmConstraint> mine_negative(const PartTree& tree,
                                                                const NegativeView& view,
                                                                int view_index,
                                                                const PartTrainingOptions& options);

}  // namespace kinfant::tracking
