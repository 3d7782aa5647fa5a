#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kinfant::numeric {

/// The fold, from 0, of each item for a cross-validation. Items of one group share a fold, and each
/// class is spread as evenly over the folds as the groups allow.
///
/// `labels` count from 0. `groups` are any numbers, and a group may hold several classes. No fold
/// is empty, so with fewer groups than `fold_count` each group is a fold of its own. The order of
/// the items does not matter.
[[nodiscard]] std::vector<int> grouped_folds(std::span<const int> labels,
                                             std::span<const int> groups, int fold_count,
                                             std::uint64_t seed);

}  // namespace kinfant::numeric
