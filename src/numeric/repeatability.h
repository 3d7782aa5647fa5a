#pragma once

#include "numeric/intervals.h"
#include "numeric/matrix.h"

namespace kinfant::numeric {

struct Repeatability {
  /// ICC(2,1) of Shrout and Fleiss (1979): two-way random effects, absolute agreement, a single
  /// measurement. Its interval is that of McGraw and Wong (1996).
  Estimate icc;
  /// The standard error of measurement for agreement: the root of the mean square within subjects,
  /// with its chi-squared interval.
  Estimate sem;
};

/// `table` has a row for each subject and a column for each occasion, at least two of each, and no
/// missing value. All is NaN if no subject's values differ from each other.
[[nodiscard]] Repeatability repeatability_of(const Matrix<double>& table);

}  // namespace kinfant::numeric
