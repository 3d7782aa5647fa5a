#pragma once

#include <functional>

#include "methods/method.h"

namespace kinfant::methods {

/// The size of each limb's Shapley value in `score`, as a share of all four's. A limb is taken out
/// by setting the z-scores of every feature that describes it to 0, the training mean.
///
/// Empty if the limbs make next to no difference.
[[nodiscard]] std::vector<double> limb_weights(
    const numeric::Matrix<float>& z_scores, std::span<const FeatureInfo> infos,
    const std::function<double(const numeric::Matrix<float>&)>& score);

}  // namespace kinfant::methods
