#pragma once

#include "numeric/classifiers/classifier.h"

namespace kinfant::numeric {

struct SvmOptions {
  bool linear = false;  // Otherwise the kernel is exp(-squared distance / number of features).
  double penalty = 1;   // 1 over the usual C.
};

/// A support-vector machine, trained by OpenCV; more than two classes are each set against the
/// rest. OpenCV weighs only classes, so each row gets the mean weight of its side.
///
/// The arrays of a kernel that is not linear hold some of the training rows.
[[nodiscard]] NamedArrays fit_svm(const TrainingRows& training, const SvmOptions& options);

/// Its scores are the softmax of the decision values: for two classes, 0.5 on the boundary.
[[nodiscard]] std::unique_ptr<Classifier> load_svm(const NamedArrays& arrays, ClassifierShape shape,
                                                   const SvmOptions& options);

}  // namespace kinfant::numeric
