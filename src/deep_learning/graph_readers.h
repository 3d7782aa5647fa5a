#pragma once

#include "deep_learning/graph_trainer.h"

namespace kinfant::deep_learning {

/// How many times the nodes read each value.
[[nodiscard]] inline std::map<std::string, int> reader_counts(std::span<const GraphNode> nodes) {
  std::map<std::string, int> counts;
  for (const GraphNode& node : nodes) {
    for (const std::string& name : node.inputs) {
      ++counts[name];
    }
  }
  return counts;
}

}  // namespace kinfant::deep_learning
