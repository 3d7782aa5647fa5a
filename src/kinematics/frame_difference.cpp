#include "kinematics/frame_difference.h"

#include <algorithm>

#include "numeric/path_statistics.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {

MotionSummary summarise_motion(const MotionSignal& motion) {
  constexpr int kMinSamples = 30;
  std::vector<double> quantity;
  std::vector<Point> centroids;
  for (const MotionSample& sample : motion.samples) {
    quantity.push_back(sample.quantity);
    centroids.push_back(sample.centroid);
  }
  MotionSummary summary;
  if (numeric::count_present(quantity) >= kMinSamples) {
    summary.quantity_mean = numeric::mean(quantity);
    summary.quantity_sd = numeric::standard_deviation(quantity);
  }
  if (std::ranges::count_if(centroids, &Point::present) >= kMinSamples) {
    summary.centroid_sd = numeric::spread_of(centroids);
  }
  return summary;
}

}  // namespace kinfant::kinematics
