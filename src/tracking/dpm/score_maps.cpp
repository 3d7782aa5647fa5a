#include "tracking/dpm/score_maps.h"

#include <opencv2/core/hal/hal.hpp>

namespace kinfant::tracking {

void add_scores(std::span<float> target, std::span<const float> more) {
  cv::hal::add32f(target.data(), 0, more.data(), 0, target.data(), 0,
                  static_cast<int>(target.size()), 1, nullptr);
}

}  // namespace kinfant::tracking
