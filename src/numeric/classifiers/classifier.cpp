#include "numeric/classifiers/classifier.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numeric/statistics.h"

namespace kinfant::numeric {

std::vector<double> as_shares(std::vector<double> amounts) {
  const double total = std::accumulate(amounts.begin(), amounts.end(), 0.0);
  for (double& amount : amounts) {
    amount /= total;
  }
  return amounts;
}

std::vector<double> softmax(std::vector<double> logits) {
  const double highest = std::ranges::max(logits);
  for (double& logit : logits) {
    logit = std::exp(logit - highest);
  }
  return as_shares(std::move(logits));
}

ZScaling fit_z_scaling(const Matrix<float>& rows) {
  constexpr double kRounding = 1e-6;  // Floats that differ by this share are the same.
  ZScaling scaling;
  std::vector<double> column(rows.rows());
  for (int c = 0; c < rows.columns; ++c) {
    for (int r = 0; r < std::ssize(column); ++r) {
      column[r] = rows.row(r)[c];
    }
    const double centre = mean(column);
    const double deviation = standard_deviation(column);
    const bool varies = deviation > kRounding * std::abs(centre);  // False for NaN.
    scaling.means.push_back(varies ? centre : 0);
    scaling.scales.push_back(varies ? 1 / deviation : 0);
  }
  return scaling;
}

Matrix<float> z_scores(Matrix<float> rows, const ZScaling& scaling, double limit) {
  for (int r = 0; r < rows.rows(); ++r) {
    for (int c = 0; float& value : rows.row(r)) {
      const double z = (value - scaling.means[c]) * scaling.scales[c];
      value = std::isfinite(z) ? static_cast<float>(std::clamp(z, -limit, limit)) : 0;
      ++c;
    }
  }
  return rows;
}

}  // namespace kinfant::numeric
