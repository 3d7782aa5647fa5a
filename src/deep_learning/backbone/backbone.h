#pragma once

#include "deep_learning/backbone/layer.h"

namespace kinfant::deep_learning {

/// The convolutional layers at the start of a graph, which are nearly all of RTMPose's work. It
/// runs them faster than ONNX Runtime does, by way of `Convolution`'s integers. Every
/// processor gives the same bits, and any number of threads may run it at once.
class Backbone {
 public:
  /// The most nodes that `layer_for` knows, and of whose outputs the rest of the graph reads only
  /// the last. Nothing if there are none.
  [[nodiscard]] static std::optional<Backbone> of(const Graph& graph);

  /// The name of that output.
  [[nodiscard]] const std::string& output() const { return steps_.back().output; }

  /// From 1 x 3 x height x width to 1 x channels x height x width.
  [[nodiscard]] GraphArray run(std::span<const float> image, int height, int width) const;

 private:
  struct Step {
    Layer layer;
    std::vector<std::string> inputs;
    std::string output;
    std::vector<std::string> spent;  // The maps that nothing reads after it.
  };

  std::string input_;
  std::vector<Step> steps_;
};

}  // namespace kinfant::deep_learning
