#pragma once

#include "kinfant/recording.h"
#include "numeric/jackknife.h"

namespace kinfant::kinematics {

/// The measures of Adde et al. (2009). NaN where the signal has too few samples for one.
struct MotionSummary {
  numeric::Replicates quantity_mean;
  numeric::Replicates quantity_sd;
  numeric::Replicates centroid_sd;  // The root of the summed variances of x and y.
};

[[nodiscard]] MotionSummary summarise_motion(const MotionSignal& motion, int block_count = 0);

}  // namespace kinfant::kinematics
