#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/named_arrays.h"
#include "numeric/matrix.h"

// Each kind of classifier has a `fit_` function that gives arrays, and a `load_` function that
// throws InputError unless the arrays fit together. A classifier may refer to its arrays.

namespace kinfant::numeric {

struct TrainingRows {
  Matrix<float> rows;           // Finite, and best of like spread.
  std::vector<int> labels;      // Every class occurs.
  std::vector<double> weights;  // Positive.
  std::vector<int> sources;     // Rows of one source have one label, and are resampled together.
  int class_count = 2;
};

struct ClassifierShape {
  int feature_count = 0;
  int class_count = 2;
};

class Classifier {
 public:
  virtual ~Classifier() = default;

  /// One score per class, from 0 to 1 and adding up to 1.
  [[nodiscard]] virtual std::vector<double> scores(std::span<const float> row) const = 0;
};

/// Scaled to add up to 1, which needs one that is positive.
[[nodiscard]] std::vector<double> as_shares(std::vector<double> amounts);

/// The shares of the exponentials.
[[nodiscard]] std::vector<double> softmax(std::vector<double> logits);

/// Per column, what makes its training values z-scores.
struct ZScaling {
  std::vector<double> means;
  std::vector<double> scales;  // 1 over the standard deviation, or 0 for a constant column.
};

/// Skips values that are not finite.
[[nodiscard]] ZScaling fit_z_scaling(const Matrix<float>& rows);

/// Held between -`limit` and `limit`. A value that is not finite becomes 0, the mean.
[[nodiscard]] Matrix<float> z_scores(Matrix<float> rows, const ZScaling& scaling, double limit);

}  // namespace kinfant::numeric
