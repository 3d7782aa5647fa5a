#pragma once

#include "kinfant/recording.h"

namespace kinfant::kinematics {

/// The measures of Adde et al. (2009). NaN where the signal has too few samples for one.
struct MotionSummary {
  double quantity_mean = kMissing;
  double quantity_sd = kMissing;
  double centroid_sd = kMissing;  // The root of the summed variances of x and y.
};

[[nodiscard]] MotionSummary summarise_motion(const MotionSignal& motion);

}  // namespace kinfant::kinematics
