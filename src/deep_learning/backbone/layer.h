#pragma once

#include <functional>
#include <optional>

#include "deep_learning/backbone/activations.h"
#include "deep_learning/graph_trainer.h"

namespace kinfant::deep_learning {

/// What is known of a map before the size of the image is.
struct MapKind {
  std::int64_t channels = 0;
  std::int64_t stride = 1;  // Against the image. 0 for a map of one pixel.
  /// Whether a depthwise convolution gave it. Its channels can then have means of 400 times their
  /// deviations, which would magnify the rounding of the next layer's weights.
  bool off_centre = false;
};

struct Layer {
  using Inputs = std::span<const Activations* const>;

  MapKind output;
  std::function<Activations(Inputs)> run;
};

/// A node of a graph whose first inputs are maps of these kinds, and whose others are among
/// `arrays`. With `swish` that activation follows it. Nothing unless it is of a form that RTMPose
/// has.
[[nodiscard]] std::optional<Layer> layer_for(const GraphNode& node, std::span<const MapKind> maps,
                                             const GraphArrays& arrays, bool swish);

}  // namespace kinfant::deep_learning
