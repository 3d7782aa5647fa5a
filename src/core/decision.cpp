#include "core/decision.h"

#include <algorithm>
#include <cmath>

namespace kinfant {

double Calibration::probability(double score) const {
  return 1 / (1 + std::exp(-(slope * score + intercept)));
}

int decide(const Decision& decision, std::span<const double> class_scores) {
  if (class_scores.size() == 2) {
    return class_scores[1] > decision.threshold ? 1 : 0;
  }
  return static_cast<int>(std::ranges::max_element(class_scores) - class_scores.begin());
}

std::vector<double> calibrated(const Decision& decision, std::span<const double> class_scores) {
  if (!decision.calibration || class_scores.size() != 2) {
    return {class_scores.begin(), class_scores.end()};
  }
  const double positive = decision.calibration->probability(class_scores[1]);
  return {1 - positive, positive};
}

}  // namespace kinfant
