#pragma once

#include "methods/cima/segment_signal.h"

namespace kinfant::methods {

/// The 990 columns: for each of 11 modes, 12 amplitudes, 12 frequencies and 66 covariations.
[[nodiscard]] std::vector<FeatureInfo> period_feature_infos();

/// A row for each period. What involves a segment that the period did not see is NaN, as are the
/// modes that a short recording does not have.
[[nodiscard]] numeric::Matrix<float> period_features(const SegmentSignal& signal);

}  // namespace kinfant::methods
