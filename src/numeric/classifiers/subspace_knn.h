#pragma once

#include <cstdint>

#include "numeric/classifiers/classifier.h"

namespace kinfant::numeric {

/// One learner on all the features is a plain nearest-neighbour classifier.
struct KnnOptions {
  int learners = 200;
  double feature_share = 0.5;  // What each learner sees, rounded to the nearest whole number.
  int neighbours = 1;
  bool euclidean = false;  // Otherwise the city-block distance.
  /// Divides each class's votes by its number of training rows. The highest then has the least
  /// expected cost if missing a class costs 1 over its frequency.
  bool cost_sensitive = false;
};

/// A random-subspace ensemble (Ho 1998). It keeps every training row, and ignores their weights.
[[nodiscard]] NamedArrays fit_subspace_knn(const TrainingRows& training, const KnnOptions& options,
                                           std::uint64_t seed);

/// Its scores are the classes' shares of all the learners' neighbours. Of rows that are equally
/// near, the earlier counts.
[[nodiscard]] std::unique_ptr<Classifier> load_subspace_knn(const NamedArrays& arrays,
                                                            ClassifierShape shape,
                                                            const KnnOptions& options);

}  // namespace kinfant::numeric
