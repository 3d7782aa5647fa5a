#include "kinematics/frame_difference.h"

#include "numeric/statistics.h"

namespace kinfant {

MotionSummary summarise_motion(const MotionSignal& motion) {
  constexpr int kMinSamples = 30;
  std::vector<double> quantity;
  std::vector<double> x;
  std::vector<double> y;
  for (const MotionSample& sample : motion.samples) {
    quantity.push_back(sample.quantity);
    x.push_back(sample.centroid.x);
    y.push_back(sample.centroid.y);
  }
  MotionSummary summary;
  if (count_present(quantity) >= kMinSamples) {
    summary.quantity_mean = mean(quantity);
    summary.quantity_sd = standard_deviation(quantity);
  }
  if (count_present(x) >= kMinSamples) {
    summary.centroid_sd = std::hypot(standard_deviation(x), standard_deviation(y));
  }
  return summary;
}

}  // namespace kinfant
