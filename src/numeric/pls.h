#pragma once

#include <span>
#include <vector>

#include "numeric/matrix.h"

namespace kinfant::numeric {

/// The sums of products of features and a label of 0 or 1, which are all that a regression needs of
/// its rows. With them a fit to any of the features takes no time in proportion to the rows, and
/// the folds of a cross-validation are summed.
class CrossProducts {
 public:
  explicit CrossProducts(int feature_count);

  /// The values must be finite, and no further from 0 than some thousand times their spread.
  void add(const Matrix<double>& rows, int label);

  CrossProducts& operator+=(const CrossProducts& other);

  [[nodiscard]] int feature_count() const { return sums_.columns - 2; }

  /// Of columns `a` and `b`: the features, then the label, then the constant 1.
  [[nodiscard]] double sum(int a, int b) const { return a < b ? sums_.row(b)[a] : sums_.row(a)[b]; }

 private:
  Matrix<double> sums_;  // Only the lower triangle is kept.
};

/// A regression of the label on z-scores. Each vector has a value for each feature of the fit.
struct PlsFit {
  std::vector<double> means;
  std::vector<double> deviations;    // With n - 1.
  std::vector<double> coefficients;  // 0 for a constant feature.
  std::vector<double> importances;   // VIP, whose mean square is 1.
  double r_squared = 0;
  double row_count = 0;
  double positive_share = 0;
};

/// Partial least squares with one response, by the kernel algorithm (Dayal and MacGregor 1997). It
/// uses fewer components if the features hold no more. Both labels must occur.
[[nodiscard]] PlsFit fit_pls(const CrossProducts& products, std::span<const int> features,
                             int components);

/// The bias plus the weighted sum of the features' distances from the centres.
struct Discriminant {
  std::vector<double> centres;
  std::vector<double> weights;
  double bias = 0;
};

/// Linear discriminant analysis of the fit's component scores, with pooled covariance and equal
/// priors. It is above 0 for the label 1.
[[nodiscard]] Discriminant equal_prior_discriminant(const PlsFit& fit);

}  // namespace kinfant::numeric
