#pragma once

#include <span>

#include "deep_learning/graph_trainer.h"
#include "tracking/adapt/labelled_look.h"
#include "tracking/network/pose_network.h"

namespace kinfant::tracking {

struct TuningOptions {
  int steps = 90;   // For a network of the default's size. A larger one gets fewer.
  int threads = 1;  // The result does not depend on it.
};

/// Trains the later layers of a SimCC network on the looks, which must not be empty, and gives the
/// arrays that changed. `model` is the network's ONNX file. The work is seeded, and does not grow
/// with the number of looks. Throws InputError if this network cannot be trained.
[[nodiscard]] deep_learning::GraphArrays train_network(std::string_view model,
                                                       const PoseNetwork& network,
                                                       std::span<const LabelledLook> looks,
                                                       const TuningOptions& options,
                                                       const Progress& progress);

}  // namespace kinfant::tracking
