#pragma once

#include <string_view>

#include "deep_learning/engine.h"
#include "deep_learning/graph_trainer.h"

namespace kinfant::deep_learning {

/// Whether the module's file is in its place. It loads nothing.
[[nodiscard]] bool has_torch_module();

/// Of the libtorch that the module was built against, such as "2.10.0". Empty in a build without
/// the module. It loads nothing.
[[nodiscard]] std::string_view libtorch_version();

/// Loads the module, and libtorch with it, on the first call. That starts no thread, so the process
/// may fork afterwards. Throws InputError if the module is missing or cannot be loaded.
[[nodiscard]] const TorchEngine& torch_engine();

/// Loads the module likewise.
[[nodiscard]] std::unique_ptr<GraphTrainer> make_graph_trainer(const Graph& graph,
                                                               const GraphTraining& training);

/// Throws InputError unless libtorch has CUDA and finds a device.
void require_cuda();

}  // namespace kinfant::deep_learning
