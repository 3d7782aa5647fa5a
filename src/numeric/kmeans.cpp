#include "numeric/kmeans.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace kinfant::numeric {

int PointClusters::nearest(Point point) const {
  const auto away = [&](Point centre) { return distance(centre, point); };
  return static_cast<int>(std::ranges::min_element(centres, {}, away) - centres.begin());
}

PointClusters kmeans(std::span<const Point> points, int count, int starts, std::uint64_t seed) {
  constexpr int kMaxSteps = 100;
  constexpr double kSettled = 0.01;  // A centre's step, in the points' units.
  cv::Mat1f table(static_cast<int>(points.size()), 2);
  for (int row = 0; row < table.rows; ++row) {
    table(row, 0) = static_cast<float>(points[row].x);
    table(row, 1) = static_cast<float>(points[row].y);
  }
  PointClusters clusters;
  if (points.empty()) {
    return clusters;
  }
  cv::theRNG() = cv::RNG(seed);  // This thread's own.
  const cv::TermCriteria stop(cv::TermCriteria::COUNT | cv::TermCriteria::EPS, kMaxSteps, kSettled);
  cv::Mat labels;
  cv::Mat centres;
  // In two channels: OpenCV would take a single row of two columns for two points.
  clusters.residual = cv::kmeans(table.reshape(2), std::min(count, table.rows), labels, stop,
                                 starts, cv::KMEANS_PP_CENTERS, centres);
  for (int row = 0; row < centres.rows; ++row) {
    clusters.centres.push_back({centres.at<float>(row, 0), centres.at<float>(row, 1)});
  }
  return clusters;
}

double clustering_bic(int point_count, double residual, int cluster_count) {
  return point_count * std::log(residual / point_count) + 3 * cluster_count * std::log(point_count);
}

PointClusters kmeans_by_bic(std::span<const Point> points, int max_count, int starts,
                            std::uint64_t seed) {
  const auto criterion = [&](const PointClusters& clusters) {
    return clustering_bic(static_cast<int>(points.size()), clusters.residual,
                          static_cast<int>(clusters.centres.size()));
  };
  PointClusters best = kmeans(points, 1, starts, seed);
  for (int count = 2; count <= max_count; ++count) {
    PointClusters next = kmeans(points, count, starts, seed);
    if (criterion(next) < criterion(best)) {
      best = std::move(next);
    }
  }
  return best;
}

}  // namespace kinfant::numeric
