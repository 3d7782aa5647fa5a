#include "kinematics/frame_difference.h"

#include "numeric/statistics.h"

namespace kinfant::kinematics {

MotionSummary summarise_motion(const MotionSignal& motion, int block_count) {
  constexpr int kMinSamples = 30;
  std::array<std::vector<double>, 3> series;
  auto& [quantity, xs, ys] = series;
  std::vector<bool> present;
  for (const MotionSample& sample : motion.samples) {
    const Point centroid = sample.centroid.present() ? sample.centroid : Point{};
    quantity.push_back(sample.quantity);
    xs.push_back(centroid.x);
    ys.push_back(centroid.y);
    present.push_back(std::isfinite(sample.quantity));
  }
  for (std::vector<double>& values : series) {
    if (numeric::count_present(values) < kMinSamples) {
      values.clear();
    }
  }
  const numeric::Blocks blocks(present, block_count);
  return {.quantity_mean = blocks.mean(quantity),
          .quantity_sd = std::sqrt(blocks.variance(quantity)),
          .centroid_sd = std::sqrt(blocks.variance(xs) + blocks.variance(ys))};
}

}  // namespace kinfant::kinematics
