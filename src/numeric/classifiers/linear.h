#pragma once

#include "numeric/classifiers/classifier.h"

// These two are solved with Eigen. OpenCV's logistic regression takes neither weights nor the
// strength of its penalty, and its LDA only projects.

namespace kinfant::numeric {

/// Minimises the weighted log loss plus `penalty` times half the squared coefficients; the
/// intercept is free. More than two classes are each set against the rest.
[[nodiscard]] NamedArrays fit_logistic(const TrainingRows& training, double penalty);

/// Linear discriminant analysis with the classes' weights as priors. The pooled covariance is moved
/// by the share `shrinkage`, above 0, towards a sphere, so that features may outnumber rows.
[[nodiscard]] NamedArrays fit_lda(const TrainingRows& training, double shrinkage);

/// For either of them.
[[nodiscard]] std::unique_ptr<Classifier> load_linear(const NamedArrays& arrays,
                                                      ClassifierShape shape);

}  // namespace kinfant::numeric
