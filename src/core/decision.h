#pragma once

#include <span>
#include <vector>

#include "kinfant/model_card.h"

namespace kinfant {

/// The class for a method's scores: by the threshold for two, and else the first of the highest.
[[nodiscard]] int decide(const Decision& decision, std::span<const double> class_scores);

/// The scores as probabilities if there is a calibration, and else as they are.
[[nodiscard]] std::vector<double> calibrated(const Decision& decision,
                                             std::span<const double> class_scores);

}  // namespace kinfant
