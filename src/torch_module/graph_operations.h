#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <string>
#include <vector>

#include "deep_learning/graph_trainer.h"

namespace kinfant::torch_module {

using NamedTensors = std::map<std::string, at::Tensor>;

/// Adds the outputs of each node to `values`, and drops those that no later node reads. It knows
/// the operations of RTMPose in ONNX's operator set 11, and throws for any other.
[[nodiscard]] NamedTensors run_graph(const std::vector<deep_learning::GraphNode>& nodes,
                                     NamedTensors values);

}  // namespace kinfant::torch_module
