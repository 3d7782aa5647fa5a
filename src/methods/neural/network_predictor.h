#pragma once

#include "methods/neural/network_method.h"

namespace kinfant::methods {

/// What a model file holds of a network, but for its weights.
struct LearnedNetwork {
  deep_learning::Architecture architecture;
  InputScaling scaling;
  /// For each class, the mean `summary_of` the inputs of the other classes.
  numeric::Matrix<float> contrasts;
  std::vector<TrainingEpoch> curve;
};

/// Refers to `method`. Throws InputError if the libtorch module is missing.
[[nodiscard]] std::unique_ptr<Predictor> make_network_predictor(const NetworkMethod& method,
                                                                LearnedNetwork learned,
                                                                std::span<const float> weights);

}  // namespace kinfant::methods
