#include "numeric/principal_plane.h"

#include <opencv2/core.hpp>

namespace kinfant::numeric {

PlaneProjection project_on_principal_plane(Matrix<double> rows, int fitted_count) {
  const cv::Mat all(rows.rows(), rows.columns, CV_64F, rows.values.data());
  const cv::PCA pca(all.rowRange(0, fitted_count), cv::noArray(), cv::PCA::DATA_AS_ROW);
  const cv::Mat scores = pca.project(all);
  const double total = cv::sum(pca.eigenvalues)[0];

  // A component without variance has a direction that is only rounding error.
  constexpr double kLeastShare = 1e-12;
  PlaneProjection result;
  for (int axis = 0; axis < std::min(scores.cols, 2); ++axis) {
    const double variance = pca.eigenvalues.at<double>(axis);
    result.variance_shares.at(axis) = variance > kLeastShare * total ? variance / total : 0;
  }
  for (int row = 0; row < scores.rows; ++row) {
    const auto along = [&](int axis) {
      return result.variance_shares.at(axis) > 0 ? scores.at<double>(row, axis) : 0;
    };
    result.points.push_back({along(0), along(1)});
  }
  return result;
}

}  // namespace kinfant::numeric
