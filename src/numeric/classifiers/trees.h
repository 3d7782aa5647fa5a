#pragma once

#include <cstdint>

#include "numeric/classifiers/classifier.h"

namespace kinfant::numeric {

/// One decision tree by weighted Gini impurity, grown by OpenCV and not pruned.
[[nodiscard]] NamedArrays fit_tree(const TrainingRows& training, int max_depth);

struct BaggingOptions {
  int tree_count = 30;
  int max_depth = 6;
  std::uint64_t seed = 0;
  int threads = 1;
};

/// Such trees on bootstrap samples. Whole sources are drawn, within each class: rows of one source
/// are too alike for a sample of rows to leave anything out.
[[nodiscard]] NamedArrays fit_bagged_trees(const TrainingRows& training,
                                           const BaggingOptions& options);

/// For either. Its scores are the classes' shares of the weight in a leaf, averaged over the trees.
[[nodiscard]] std::unique_ptr<Classifier> load_trees(const NamedArrays& arrays,
                                                     ClassifierShape shape);

}  // namespace kinfant::numeric
