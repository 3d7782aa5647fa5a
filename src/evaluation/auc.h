#pragma once

#include <span>
#include <vector>

#include "evaluation/predictions.h"
#include "numeric/intervals.h"

namespace kinfant::evaluation {

/// An area under the ROC curve, with what DeLong's variances are made of.
struct AucFit {
  double value = 0;  // NaN unless every class occurs. A tie counts half.
  std::vector<int> labels;
  std::vector<double> influences;  // How far each infant pulls the area.
};

/// For labels of 0 and 1.
[[nodiscard]] AucFit fit_auc(std::span<const double> scores, std::span<const int> labels);

/// From each class's scores: of two classes the second's area, and of more the mean of each one's
/// against the rest.
[[nodiscard]] AucFit fit_auc(const std::vector<std::vector<double>>& scores_by_class,
                             std::span<const int> labels);
[[nodiscard]] AucFit fit_auc(std::span<const ScoredInfant> infants, int class_count);

/// With DeLong's interval. That one is too narrow for a handful of infants and near 0 or 1, where
/// it shrinks to a point, so there it is widened to hold Newcombe's (2006) score interval.
[[nodiscard]] numeric::Estimate auc_estimate(const AucFit& fit);

struct PairedDifference {
  numeric::Estimate difference;
  double p = 0;  // NaN if no sound test exists.
};

/// `a` minus `b`, on the same infants. It is DeLong's paired test and interval unless either
/// interval had to be widened; then this one is widened with it, and there is no p-value.
[[nodiscard]] PairedDifference auc_difference(const AucFit& a, const AucFit& b);

}  // namespace kinfant::evaluation
